project('acme', 'c')

acme = shared_library('acme', 'acme.c', include_directories: 'include')

ctdc = dependency('ctdc', version: '>=0.2').get_variable('ctdc')
top = meson.current_source_dir()
lock = [ctdc, 'lock', '--interface', '-o', top / 'abi.lock.h', '--library', acme, files('include/acme.h')]
flags = ['--', '-I' + top / 'include']
compiler = {'CC': ' '.join(meson.get_compiler('c').cmd_array())}
run_target('abi-check', command: lock + ['--verify'] + flags, env: compiler)
run_target('abi-update', command: lock + flags, env: compiler)
