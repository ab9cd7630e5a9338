# The front door. premake5.lua describes the build; the scripts in tools/ do the rest.
CONFIG ?= release
OUT ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CONFIG OUT JOBS

.PHONY: build run test luas sanitize determinism packaging windows clang-cl macos wasm soak fuzz lint format bench pictures install clean

build:
	@tools/deps build
	@tools/build $(TARGETS)

run: build
	@WEND_BUILD="$(OUT)/$(CONFIG)" bin/wend run scripts/fast_forward.lua

test:
	@tools/deps build test
	@tools/build
	@tools/test

luas:
	@tools/deps build test luas
	@tools/luas $(SPECS)

sanitize:
	@tools/deps build test sanitize
	@tools/sanitize

determinism:
	@tools/deps build determinism
	@tools/determinism

packaging:
	@tools/deps build packaging
	@tools/build
	@tools/lua 5.4 "$$(command -v busted)" spec/packaging.lua

windows:
	@tools/deps build windows
	@tools/windows

clang-cl:
	@tools/deps clang-cl
	@tools/clang-cl

macos:
	@tools/deps build
	@tools/macos

wasm:
	@tools/deps build
	@tools/wasm

soak: build
	@tools/lua 5.4 spec/support/soak.lua 24
	@tools/lua 5.1 spec/support/soak.lua 24

fuzz:
	@tools/deps build lint
	@tools/build
	@tools/fuzz $(FUZZ_SECONDS)

lint:
	@tools/deps build lint
	@tools/lint

format:
	@tools/lint --format

bench:
	@tools/deps build bench
	@tools/build
	@tools/lua 5.1 bench/main.lua $(SCENES)

pictures:
	@tools/deps build pictures
	@tools/build
	@tools/pictures

install: build
	@DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" tools/install

clean:
	rm -rf "$(OUT)"
