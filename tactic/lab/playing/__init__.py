"""Playing a study's fights, here or on workers, and counting what happens in them."""
