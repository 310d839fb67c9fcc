"""Text files and workbooks, as people save them."""
