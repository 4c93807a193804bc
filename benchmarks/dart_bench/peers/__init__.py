"""The tools that dart-ci is timed against, which drive an application through AT-SPI."""
