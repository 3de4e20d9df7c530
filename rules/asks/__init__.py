"""One module for each question that the engine answers, and the checks that they share."""
