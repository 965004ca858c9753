"""The psi chapter of Hamsters in the Walls."""
