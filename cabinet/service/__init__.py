"""The operator's menu. `door` is its way in; the pages are imported when it is first opened."""
