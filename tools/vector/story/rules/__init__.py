"""The findings that an editor would look for. Each is a claim first and a sentence second."""
