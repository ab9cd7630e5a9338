// Writes what has been drawn as a PNG file.
#include "screen.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

enum { CHANNELS = 3 };

// Averages squares of pixels, in place: each result lands before all that is still to be read.
static void shrink(Uint8 *pixels, size_t width, size_t height, size_t factor)
{
    size_t samples = factor * factor, pitch = width * factor * CHANNELS;
    Uint8 *out = pixels;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            for (size_t channel = 0; channel < CHANNELS; channel++) {
                const Uint8 *square = pixels + y * factor * pitch + x * factor * CHANNELS + channel;
                size_t sum = samples / 2;
                for (size_t row = 0; row < factor; row++)
                    for (size_t column = 0; column < factor; column++) sum += square[row * pitch + column * CHANNELS];
                *out++ = (Uint8)(sum / samples);
            }
}

// Returns the cause of a failure, or NULL. libpng's own way of opening a file would delete it on failure.
static const char *write_png(png_image *image, const char *path, const Uint8 *pixels)
{
    FILE *file = fopen(path, "wb");
    if (!file) return strerror(errno);
    bool written = png_image_write_to_stdio(image, file, 0, pixels, 0, NULL);
    if (fclose(file) != 0) return strerror(errno);
    return written ? NULL : image->message;
}

// (path) -> true | nil, message. For a window, call it before `present`.
static int save(lua_State *L)
{
    const char *path = luaL_checkstring(L, 2);
    screen *self = check_screen(L);
    SDL_Rect all = {0, 0, self->mesh.width, self->mesh.height};
    int factor = self->window ? 1 : (int)self->density;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)(all.w / factor),
                       .height = (png_uint_32)(all.h / factor),
                       .format = PNG_FORMAT_RGB};
    mesh_flush(&self->mesh);
    Uint8 *pixels = calloc((size_t)all.w * (size_t)all.h, CHANNELS);
    if (!pixels) return push_failure(L, path, "not enough memory");
    const char *cause;
    if (SDL_RenderReadPixels(self->renderer, &all, SDL_PIXELFORMAT_RGB24, pixels, all.w * CHANNELS) == 0) {
        if (factor > 1) shrink(pixels, image.width, image.height, (size_t)factor);
        cause = write_png(&image, path, pixels);
    } else {
        cause = SDL_GetError();
    }
    free(pixels);
    if (cause) return push_failure(L, path, cause);
    lua_pushboolean(L, true);
    return 1;
}

const luaL_Reg save_methods[] = {{"save", save}, {NULL, NULL}};
