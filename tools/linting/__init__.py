"""The parts of tools/lint.py that drive clang-tidy."""
