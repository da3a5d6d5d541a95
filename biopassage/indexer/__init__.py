"""From files to an index: one reader per format, and the pipeline that feeds an engine."""
