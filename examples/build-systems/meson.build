project('app', 'c')

ctdc = dependency('ctdc', version: '>=0.1')
meson.get_compiler('c').check_header(
  'ctdc.h', dependencies: ctdc, args: '-DCTDC_REQUIRE_PLUGIN', required: true)
executable('app', 'app.c', dependencies: ctdc,
  c_args: ['-include', meson.current_source_dir() / 'wire.lock.h'])
