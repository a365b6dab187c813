@tool
## Has jobs run, shares their results by key, and logs each faulty file once.
##
## Only the main thread uses it, or holds an `Asset`.

const Asset := preload("asset.gd")
const Deadline := preload("deadline.gd")
const Job := preload("job.gd")
const Listing := preload("../read/listing.gd")
const Reader := preload("../read/reader.gd")
const Tile := preload("../read/tile.gd")
const Workers := preload("workers.gd")

## The bytes of all assets.
var bytes := 0
var bytes_read := 0
## It rises whenever an asset is done.
var arrivals := 0
## The files that are faulty now, by their paths.
var failures: Dictionary[String, Reader.Failure] = {}

var _assets: Dictionary[String, WeakRef] = {}
var _workers := Workers.new()
var _running: Dictionary[Job, WeakRef] = {}
var _main_thread_assets: Array[WeakRef] = []
# The renderer of `--headless` is the only one that cannot make resources on several threads.
var _is_headless := DisplayServer.get_name() == "headless"


## The result of `work`, which takes a `Reader`. Equal keys must give equal results.
## With the key "" it is not shared.
func request(key: String, work: Callable, is_urgent := false) -> Asset:
	var asset := _find(key)
	if asset == null:
		asset = _add(key, work)
		_running[asset.job] = weakref(asset)
		_workers.add(asset.job, is_urgent)
	return asset


## The same for work that makes meshes or textures.
func request_drawn(key: String, work: Callable) -> Asset:
	if not _is_headless:
		return request(key, work)
	var asset := _find(key)
	if asset == null:
		asset = _add(key, work)
		_main_thread_assets.append(weakref(asset))
	return asset


## Its value is the nodes on the page of `tile`.
func request_page(tile: Tile) -> Asset:
	var key := "page %d %s" % [tile.level, tile.page.key]
	return request(key, Tile.read_page.bind(tile.page, tile.level), true)


## Blocks until `asset` is done, and returns its value.
func finish(asset: Asset) -> Variant:
	if not asset.is_done:
		asset.job.run()
		_complete(asset)
	return asset.value


## Takes in what the threads have done.
func poll(deadline: Deadline) -> void:
	for job: Job in _workers.take_finished():
		var asset: Asset = _running[job].get_ref()
		_running.erase(job)
		if asset:
			finish(asset)
	while not _main_thread_assets.is_empty() and not deadline.has_passed():
		var oldest: WeakRef = _main_thread_assets.pop_front()
		if oldest.get_ref():
			finish(oldest.get_ref())


## Logs the failures of `reader` that are news.
func report(reader: Reader) -> void:
	bytes_read += reader.bytes_read
	for path: String in reader.failures:
		if not failures.has(path):
			failures[path] = reader.failures[path]
			push_error("Orogen: " + failures[path].message)


## Has the next request for anything that failed on `path` try again.
func forgive(path: String) -> void:
	failures.erase(path)
	for key: String in _assets.keys():
		var asset := _find(key)
		if asset and path in asset.faulty:
			_assets.erase(key)


## Forgets the failures of files that nothing needs any more, other than that of `kept`.
func prune_failures(kept: String) -> void:
	var needed := PackedStringArray([kept])
	for key: String in _assets:
		var asset := _find(key)
		if asset:
			needed.append_array(asset.faulty)
	for path: String in failures.keys():
		if path not in needed:
			failures.erase(path)


## Returns once no thread works for it.
func stop() -> void:
	_workers.stop()


func _find(key: String) -> Asset:
	return _assets[key].get_ref() if _assets.has(key) else null


func _add(key: String, work: Callable) -> Asset:
	var asset := Asset.new(Job.new(work), _release.bind(key))
	if key != "":
		_assets[key] = weakref(asset)
	return asset


func _complete(asset: Asset) -> void:
	var reader := asset.job.reader
	asset.value = asset.job.result
	asset.bytes = reader.bytes_held
	asset.faulty = reader.failures.keys()
	asset.is_done = true
	asset.job = null
	bytes += asset.bytes
	arrivals += 1
	report(reader)


func _release(released_bytes: int, key: String) -> void:
	bytes -= released_bytes
	if _find(key) == null:
		_assets.erase(key)
