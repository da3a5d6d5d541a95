"""Everything that reaches an outside service. Nothing here runs unless the user asks for a download."""
