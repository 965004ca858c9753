"""The contest of wills by which a shaman masters a spirit."""
