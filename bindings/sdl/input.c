// SDL's events, as Lua tables.
#include "screen.h"

static void set_text(lua_State *L, const char *field, const char *text)
{
    lua_pushstring(L, text);
    lua_setfield(L, -2, field);
}

static void set_flag(lua_State *L, const char *field, bool on)
{
    lua_pushboolean(L, on);
    lua_setfield(L, -2, field);
}

static void set_number(lua_State *L, const char *field, double number)
{
    lua_pushnumber(L, number);
    lua_setfield(L, -2, field);
}

static void push_event(lua_State *L, const char *type, int x, int y, unsigned modifiers)
{
    lua_newtable(L);
    set_text(L, "type", type);
    set_number(L, "screen_x", x);
    set_number(L, "screen_y", y);
    set_flag(L, "shift", modifiers & KMOD_SHIFT);
    set_flag(L, "ctrl", modifiers & KMOD_CTRL);
    set_flag(L, "alt", modifiers & KMOD_ALT);
}

// Returns false for an event of no interest.
static bool translate(lua_State *L, const SDL_Event *event)
{
    static const char *const buttons[] = {"left", "middle", "right", "back", "forward"};
    unsigned modifiers = SDL_GetModState();
    int x, y;
    SDL_GetMouseState(&x, &y);
    switch (event->type) {
    case SDL_QUIT: push_event(L, "quit", x, y, modifiers); return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        char name[64];
        SDL_strlcpy(name, SDL_GetKeyName(event->key.keysym.sym), sizeof name);
        const char *type = event->type == SDL_KEYUP ? "key_release" : event->key.repeat ? "key_repeat" : "key";
        push_event(L, type, x, y, event->key.keysym.mod);
        set_text(L, "key", SDL_strlwr(name));
        return true;
    }
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button < 1 || event->button.button > SDL_arraysize(buttons)) return false;
        push_event(L, event->type == SDL_MOUSEBUTTONUP ? "release" : "press", event->button.x, event->button.y,
                   modifiers);
        set_text(L, "button", buttons[event->button.button - 1]);
        return true;
    case SDL_MOUSEMOTION: push_event(L, "move", event->motion.x, event->motion.y, modifiers); return true;
    case SDL_MOUSEWHEEL:
        push_event(L, "wheel", x, y, modifiers);
        set_number(L, "turn", event->wheel.preciseY);
        return true;
    default: return false;
    }
}

// () -> event | nothing
static int next_event(lua_State *L)
{
    if (!check_screen(L)->window) return 0;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (translate(L, &event)) return 1;
    return 0;
}

const luaL_Reg input_methods[] = {{"next_event", next_event}, {NULL, NULL}};
