"""The command line. It reads arguments, calls the library and prints."""
