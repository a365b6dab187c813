@tool
class_name OrogenStatus
extends RefCounted
## How far an [OrogenTerrain] has got with loading.

## Whether all that the camera and the bodies need is there, or has failed.
var settled := false
## About how much memory it holds, on the graphics card too.
var bytes := 0
## How much it has read from files.
var bytes_read := 0
## A message for each file that is missing or damaged now.
var errors := PackedStringArray()
