"""The commands that cli.py assembles: options in, one library call, output out."""
