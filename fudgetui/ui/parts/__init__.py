"""The parts that a main screen is put together from. Each brings its own actions."""
