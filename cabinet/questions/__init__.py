"""Powerplay's question packs: importing, storing and exporting them.

`importer.read` detects a file's format, runs that format's parser and validates the result. CSV,
workbooks and JSON all become rows for `table`. `summary` says how the file was read.
`packs.PackStore` stores the questions, and `export` writes them out again. Nothing here prints.
"""
