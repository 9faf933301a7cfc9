"""The parts of the print edition, which `print_edition` puts together."""
