"""Arguments and printing. Qt loads only for the window and for exports."""
