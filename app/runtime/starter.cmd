@start "" "%~dp0runtime\bin\covey-player.exe" "%~dpn0.covey.json" %*
