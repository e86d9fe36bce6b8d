"""What both engines share: the program that they run, its memory, and the primitives."""
