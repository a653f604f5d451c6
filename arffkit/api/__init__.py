"""The Python interface: functions whose results can print, plot and save themselves with the views in `reports`."""
