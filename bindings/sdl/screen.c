// Opening and closing screens, and the start and end of a frame.
#include "screen.h"

enum { LARGEST_SIDE = 8192, SMALLEST_SIDE = 64, MOST_SAMPLES = 20000000, USUAL_REFRESH_RATE = 60 };

static void release(screen *self)
{
    crowd_free(&self->crowd);
    typeface_close(&self->typeface);
    if (self->terrain) SDL_DestroyTexture(self->terrain);
    if (self->renderer) SDL_DestroyRenderer(self->renderer);
    if (self->window) SDL_DestroyWindow(self->window);
    SDL_FreeSurface(self->surface);
    if (self->started_video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (self->started_video && !SDL_WasInit(0)) SDL_Quit();
    memset(self, 0, sizeof *self);
}

int close_screen(lua_State *L)
{
    release(check_object(L, 1, SCREEN_TYPE, "a screen"));
    return 0;
}

static int check_side(lua_State *L, int index, const char *name)
{
    int64_t side = check_whole(L, index, name);
    if (side < SMALLEST_SIDE || side > LARGEST_SIDE) fail(L, "%s must be from 64 to 8192", name);
    return (int)side;
}

static int give_up(lua_State *L, screen *self, const char *what)
{
    push_failure(L, what, SDL_GetError());
    release(self);
    return 2;
}

static void measure(screen *self)
{
    SDL_GetRendererOutputSize(self->renderer, &self->mesh.width, &self->mesh.height);
    if (!self->window) return;
    int points;
    SDL_GetWindowSize(self->window, &points, NULL);
    self->density = points > 0 && self->mesh.width > 0 ? (double)self->mesh.width / points : 1;
}

static int finish_opening(lua_State *L, screen *self)
{
    SDL_RendererInfo info;
    if (!self->renderer || SDL_GetRendererInfo(self->renderer, &info) != 0) return give_up(L, self, "cannot draw");
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_BLEND);
    self->mesh.renderer = self->renderer;
    // The software renderer rounds to whole pixels, which would make soft edges ragged.
    self->mesh.feather = info.flags & SDL_RENDERER_SOFTWARE ? 0 : 0.5;
    measure(self);
    self->scale = self->density;
    return crowd_init(&self->crowd, self->renderer) ? 1 : give_up(L, self, "cannot draw");
}

// With no display, SDL falls back on drivers that show nothing.
static bool fell_back_on_nothing(void)
{
    const char *driver = SDL_GetCurrentVideoDriver(), *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (asked && *asked) return false;
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
}

// (title, width, height) -> screen | nil, message
int open_window(lua_State *L)
{
    const char *title = luaL_checkstring(L, 1);
    int width = check_side(L, 2, "width"), height = check_side(L, 3, "height");
    screen *self = push_object(L, sizeof *self, SCREEN_TYPE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); // Its users come and go from an editor.
    self->started_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (!self->started_video) return give_up(L, self, "there is no display");
    if (fell_back_on_nothing()) {
        SDL_SetError("neither DISPLAY nor WAYLAND_DISPLAY leads to one");
        return give_up(L, self, "there is no display");
    }
    self->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!self->window) return give_up(L, self, "cannot open a window");
    SDL_SetWindowMinimumSize(self->window, SMALLEST_SIDE, SMALLEST_SIDE);
    SDL_StopTextInput(); // So that no input method swallows keys.
    self->renderer = SDL_CreateRenderer(self->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!self->renderer) self->renderer = SDL_CreateRenderer(self->window, -1, SDL_RENDERER_SOFTWARE);
    return finish_opening(L, self);
}

// (width, height) -> screen | nil, message. It is drawn larger and shrunk on saving, which smooths the edges.
int open_picture(lua_State *L)
{
    int width = check_side(L, 1, "width"), height = check_side(L, 2, "height"), density = 3;
    while (density > 1 &&
           (width * height * density * density > MOST_SAMPLES || SDL_max(width, height) * density > LARGEST_SIDE))
        density--;
    screen *self = push_object(L, sizeof *self, SCREEN_TYPE);
    self->density = density;
    self->surface = SDL_CreateRGBSurfaceWithFormat(0, width * density, height * density, 32, SDL_PIXELFORMAT_RGB888);
    if (self->surface) self->renderer = SDL_CreateSoftwareRenderer(self->surface);
    return finish_opening(L, self);
}

// () -> width, height
static int size(lua_State *L)
{
    screen *self = check_screen(L);
    measure(self);
    return push_point(L, (wend_point){self->mesh.width / self->density, self->mesh.height / self->density});
}

// (color)
static int clear(lua_State *L)
{
    screen *self = check_screen(L);
    SDL_Color color = check_color(L, 2);
    self->mesh.count = 0;
    SDL_SetRenderDrawColor(self->renderer, color.r, color.g, color.b, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(self->renderer);
    return 0;
}

// ([left, top, zoom])
static int look(lua_State *L)
{
    screen *self = check_screen(L);
    self->origin = (wend_point){optional_number(L, 2, "left", 0), optional_number(L, 3, "top", 0)};
    self->scale = optional_number(L, 4, "zoom", 1) * self->density;
    return 0;
}

static int present(lua_State *L)
{
    screen *self = check_screen(L);
    mesh_flush(&self->mesh);
    SDL_RenderPresent(self->renderer);
    return 0;
}

static int set_title(lua_State *L)
{
    const char *title = luaL_checkstring(L, 2);
    screen *self = check_screen(L);
    if (self->window) SDL_SetWindowTitle(self->window, title);
    return 0;
}

static int refresh_rate(lua_State *L)
{
    screen *self = check_screen(L);
    SDL_DisplayMode mode = {0};
    if (self->window) SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(self->window), &mode);
    lua_pushinteger(L, mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE);
    return 1;
}

const luaL_Reg screen_methods[] = {
    {"size", size},
    {"clear", clear},
    {"look", look},
    {"present", present},
    {"set_title", set_title},
    {"close", close_screen},
    {"refresh_rate", refresh_rate},
    {NULL, NULL},
};
