// The module wend.system: what the command needs of the process and Lua does not offer. Signals belong to the whole
// process, so this holds the only mutable static; `require "wend"` never loads it.
#define _POSIX_C_SOURCE 200809L
#include "../lua/compat.h"

#include <signal.h>
#include <unistd.h>

enum { EXIT_INTERRUPTED = 130 };

static volatile sig_atomic_t interrupted;

static void give_up(int signal_number)
{
    static const char message[] = "\nwend: interrupted while a script was running\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_INTERRUPTED);
}

// The command stops at the next tick. If a script never lets it get there, the alarm ends the process.
static void note_interrupt(int signal_number)
{
    (void)signal_number;
    if (!interrupted) alarm(1);
    interrupted = 1;
}

static void handle(int signal_number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

static int catch_interrupts(lua_State *L)
{
    (void)L;
    handle(SIGALRM, give_up);
    handle(SIGINT, note_interrupt);
    handle(SIGTERM, note_interrupt);
    return 0;
}

// Asking means that the command is in control again, and may take its time to finish.
static int was_interrupted(lua_State *L)
{
    if (interrupted) alarm(0);
    lua_pushboolean(L, interrupted);
    return 1;
}

static int stderr_is_terminal(lua_State *L)
{
    lua_pushboolean(L, isatty(STDERR_FILENO));
    return 1;
}

MODULE_ENTRY int luaopen_wend_system(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"catch_interrupts", catch_interrupts},
        {"interrupted", was_interrupted},
        {"stderr_is_terminal", stderr_is_terminal},
        {NULL, NULL},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}
