"""What the big screen shows. To add to it, name a function in `dashboard.pages.screen`."""
