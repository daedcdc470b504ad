"""The touchscreen: lays pages out with Kivy, and sends back what was touched. It decides nothing."""

import ui.touch.window  # noqa: F401  (it must speak to Kivy before anything imports that)
