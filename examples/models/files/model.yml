# POSIX file operations on two names, a and b, either of which may be a folder that holds x.
name: files

variables:
  kind: {for: [a, b, a_x, b_x], values: [none, file, folder]}
  # `w` is a byte that was written, and `z` a zero.
  data: {for: [a, b, a_x, b_x], values: &bytes ["", w, z, ww, wz, zw, zz]}
  # One descriptor, which is opened on a.
  mode: [closed, read, write, update, append]
  offset: 0..2
  held: {values: *bytes, hidden: true}  # its file, which outlives its name

outputs:
  result: any  # what the call returns, or its errno

definitions: |
  function parent(path) { return path.length > 1 ? kind[path[0]] : 'folder'; }
  function missing(path) { return parent(path) != 'file' && kind[path] == 'none'; }
  function full(path) { return path.length == 1 && kind[path + '_x'] != 'none'; }
  function put(path, what, bytes) { kind[path] = what; data[path] = bytes; }
  function move(from, to) { put(to, kind[from], data[from]); put(from, 'none', ''); }
  function resized(bytes, size) { return (bytes + 'zz').slice(0, size); }
  function hold(bytes) { held = bytes; if (kind.a == 'file') data.a = bytes; }
  function position(whence, by) { return by + {set: 0, current: offset, end: held.length}[whence]; }

stimuli:
  create:  # with O_EXCL
    parameters: {path: &paths [a, b, a_x, b_x]}
    guard: &closed mode == 'closed'
    outcomes:
      ENOENT: {guard: parent(path) == 'none', effect: result = 'ENOENT'}
      ENOTDIR: &ENOTDIR {guard: parent(path) == 'file', effect: result = 'ENOTDIR'}
      EEXIST: &EEXIST {guard: "kind[path] != 'none'", effect: result = 'EEXIST'}
      done: {guard: otherwise, effect: "put(path, 'file', ''); result = 0"}

  mkdir:
    parameters: {path: [a, b]}
    guard: *closed
    outcomes:
      EEXIST: *EEXIST
      done: {guard: otherwise, effect: "put(path, 'folder', ''); result = 0"}

  rmdir:
    parameters: {path: *paths}
    guard: *closed
    outcomes:
      ENOENT: &ENOENT {guard: missing(path), effect: result = 'ENOENT'}
      ENOTDIR: {guard: "parent(path) == 'file' || kind[path] == 'file'", effect: result = 'ENOTDIR'}
      # POSIX allows either of these two.
      ENOTEMPTY: {guard: full(path), effect: result = 'ENOTEMPTY'}
      EEXIST: {guard: full(path), effect: result = 'EEXIST'}
      done: {guard: otherwise, effect: "put(path, 'none', ''); result = 0"}

  unlink:
    parameters: {path: *paths}
    guard: mode == 'closed' || path == 'a'
    outcomes:
      ENOENT: *ENOENT
      ENOTDIR: *ENOTDIR
      EPERM: {guard: "kind[path] == 'folder'", effect: result = 'EPERM'}
      EISDIR: &EISDIR {guard: "kind[path] == 'folder'", effect: result = 'EISDIR'}
      done: {guard: otherwise, effect: "put(path, 'none', ''); result = 0"}

  rename:
    parameters: {from: *paths, to: *paths}
    # The model has no place for a folder inside another.
    guard: mode == 'closed' && !(kind[from] == 'folder' && to[0] != from && parent(to) == 'folder' && to.length > 1)
    outcomes:
      ENOENT: {guard: missing(from) || parent(to) == 'none', effect: result = 'ENOENT'}
      ENOTDIR:
        guard: parent(from) == 'file' || parent(to) == 'file' || (kind[from] == 'folder' && kind[to] == 'file')
        effect: result = 'ENOTDIR'
      EISDIR: {guard: "kind[from] == 'file' && kind[to] == 'folder'", effect: result = 'EISDIR'}
      EINVAL: {guard: "kind[from] == 'folder' && to == from + '_x'", effect: result = 'EINVAL'}
      ENOTEMPTY: {guard: from != to && full(to), effect: result = 'ENOTEMPTY'}
      EEXIST: {guard: from != to && full(to), effect: result = 'EEXIST'}
      done:
        guard: otherwise
        effect:
          - if (from != to && kind[from] == 'folder') move(from + '_x', to + '_x')
          - if (from != to) move(from, to)
          - result = 0

  truncate:
    parameters: {path: [a, a_x], size: 0..2}
    guard: *closed
    outcomes:
      ENOENT: *ENOENT
      ENOTDIR: *ENOTDIR
      EISDIR: *EISDIR
      done: {guard: otherwise, effect: "data[path] = resized(data[path], size); result = 0"}

  open:
    parameters: {access: [read, write, update, append], flag: [plain, create, truncate]}
    # POSIX does not say what truncating does to a file that is opened for reading.
    guard: mode == 'closed' && kind.a != 'folder' && kind.b == 'none' && !(access == 'read' && flag == 'truncate')
    outcomes:
      ENOENT: {guard: kind.a == 'none' && flag != 'create', effect: result = 'ENOENT'}
      done:
        guard: otherwise
        effect: "kind.a = 'file'; hold(flag == 'truncate' ? '' : data.a); mode = access; result = 0"

  read:  # one byte
    guard: &open mode != 'closed'
    outcomes:
      EBADF: {guard: mode == 'write' || mode == 'append', effect: result = 'EBADF'}
      done: {guard: otherwise, effect: "result = offset < held.length ? held[offset++] : 'end'"}

  write:  # one byte
    guard: "mode != 'closed' && (mode == 'append' ? held.length : offset) < 2"
    outcomes:
      EBADF: {guard: mode == 'read', effect: result = 'EBADF'}
      done:
        guard: otherwise
        effect:
          - if (mode == 'append') offset = held.length
          - hold(resized(held, offset) + 'w' + held.slice(++offset))
          - result = 1

  seek:
    parameters: {whence: [set, current, end], by: -1..1}
    guard: mode != 'closed' && position(whence, by) <= 2
    outcomes:
      EINVAL: {guard: "position(whence, by) < 0", effect: result = 'EINVAL'}
      done: {guard: otherwise, effect: "result = offset = position(whence, by)"}

  close:
    guard: *open
    effect: mode = 'closed'; offset = 0; held = ''; result = 0
