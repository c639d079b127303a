lib_LTLIBRARIES = libacme.la
libacme_la_SOURCES = acme.c include/acme.h
AM_CPPFLAGS = -I$(srcdir)/include

CTDC_LOCK = $(srcdir)/abi.lock.h
CTDC_HEADERS_TO_LOCK = $(srcdir)/include/acme.h
CTDC_OPTIONS = --library .libs/libacme.so
@CTDC_ABI_RULES@
check-local: abi-check
