"""WebChild's sections 3, 4 and 5 as published: `kg build --method paper`."""
