# The build that LuaRocks runs, without premake. It finds sources by pattern, so there is no list to keep.
# WEND_VIEWER=no leaves out the viewer, and WEND_VIEWER=yes insists on it.
FOLDER := build/rock
VIEWER_PACKAGES := 'sdl2 >= 2.0.18' 'SDL2_ttf >= 2.0.18' libpng
WEND_VIEWER ?= $(shell pkg-config --exists $(VIEWER_PACKAGES) 2>/dev/null && echo yes || echo no)
MODULES := core system $(if $(filter yes,$(WEND_VIEWER)),sdl)
THREADS := -pthread
# After the user's CFLAGS, because equal bits on every machine depend on these.
FLAGS := -std=c11 $(THREADS) -fPIC -fvisibility=hidden -fno-fast-math -ffp-contract=off -fno-math-errno

objects = $(patsubst %.c,$(FOLDER)/%.o,$(shell find $(1) -name '*.c' | sort))

.PHONY: all modules install

# From nothing, because what is there may have been built for another Lua.
all:
	@rm -rf $(FOLDER)
	@$(MAKE) --no-print-directory -f tools/rock.mk modules
	@echo "Built wend's modules: $(MODULES)"

modules: $(MODULES:%=$(FOLDER)/%.so)

$(FOLDER)/core.so: $(call objects,bindings/lua) $(FOLDER)/libwend.a
$(FOLDER)/system.so: $(call objects,bindings/system)
$(FOLDER)/sdl.so: $(call objects,bindings/sdl bindings/lua/args.c) $(FOLDER)/libwend.a
$(FOLDER)/sdl.so: LIBRARIES = $(shell pkg-config --libs $(VIEWER_PACKAGES))
$(FOLDER)/bindings/sdl/%.o: INCLUDES = $(shell pkg-config --cflags $(VIEWER_PACKAGES))

$(FOLDER)/libwend.a: $(call objects,runtime)
	@$(AR) rcs $@ $^

$(FOLDER)/%.so:
	@$(CC) $(LIBFLAG) $(THREADS) -o $@ $^ $(LIBRARIES) -lm

$(FOLDER)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(FLAGS) -Iruntime -Iruntime/include -I"$(LUA_INCDIR)" $(INCLUDES) -c -o $@ $<

install:
	@mkdir -p "$(LIBDIR)/wend" "$(LUADIR)/wend/types"
	@cp $(FOLDER)/*.so "$(LIBDIR)/wend/"
	@cp -R bindings/wend "$(LUADIR)/"
	@cp -R bindings/types/* "$(LUADIR)/wend/types/"
	@mv "$(LUADIR)/wend/init.lua" "$(LUADIR)/wend.lua"
