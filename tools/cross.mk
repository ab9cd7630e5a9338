# What tools/wasm and tools/macos build, besides the rock's own targets.
include tools/rock.mk

CFLAGS := -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
CFLAGS += -Wno-enum-float-conversion -Wno-enum-enum-conversion # As in premake5.lua.
# Modules that are compiled with LuaJIT's headers serve plain Lua 5.1 too.
LUA_INCDIR ?= $(shell pkg-config --variable includedir luajit)

$(FOLDER)/libwend-lua.a: $(call objects,bindings/lua)
	@$(AR) rcs $@ $^

$(FOLDER)/c-tests $(FOLDER)/c-tests.js: $(call objects,spec/c) $(FOLDER)/libwend.a
	@$(CC) $(LDFLAGS) $(THREADS) -o $@ $^ -lm
