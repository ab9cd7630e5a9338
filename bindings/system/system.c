// The module wend.system: what the command needs of the process and Lua does not offer. Signals belong to the whole
// process, as does the watch on scripts, so this holds the only mutable statics; `require "wend"` never loads it.
#define _POSIX_C_SOURCE 200809L
#include "../lua/blame.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_INTERRUPTED = 130, INSTRUCTIONS_BETWEEN_LOOKS = 20000 };

static volatile sig_atomic_t interrupted, alarm_is_set;
static double deadline = INFINITY, allowed_seconds;
static bool starts_afresh; ///< The deadline is to be counted from the next look at the clock.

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
    if (!alarm_is_set) alarm(1);
    interrupted = alarm_is_set = 1;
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

// Closing the state unloads this module, and its handlers with it.
static int release_interrupts(lua_State *L)
{
    (void)L;
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    alarm(0);
    handle(SIGALRM, SIG_DFL);
    return 0;
}

// Asking means that the command is in control again, and may take its time to finish.
static int was_interrupted(lua_State *L)
{
    if (alarm_is_set) {
        alarm(0);
        alarm_is_set = 0;
    }
    lua_pushboolean(L, interrupted);
    return 1;
}

static int stderr_is_terminal(lua_State *L)
{
    lua_pushboolean(L, isatty(STDERR_FILENO));
    return 1;
}

// (path) -> true | nil, message. EINVAL comes from a file system that has no way to do it.
static int sync_to_disk(lua_State *L)
{
    int file = open(luaL_checkstring(L, 1), O_RDONLY | O_CLOEXEC);
    int error = file >= 0 && (fsync(file) == 0 || errno == EINVAL) ? 0 : errno;
    if (file >= 0) close(file);
    if (!error) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, strerror(error));
    return 2;
}

// (path) -> target | nil
static int read_link(lua_State *L)
{
    char target[4096];
    ssize_t length = readlink(luaL_checkstring(L, 1), target, sizeof target);
    if (length <= 0 || (size_t)length == sizeof target) return 0;
    lua_pushlstring(L, target, (size_t)length);
    return 1;
}

// Processor time, so that neither Ctrl-Z nor a busy machine looks like an endless loop.
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int sleep_for(lua_State *L)
{
    double seconds = luaL_checknumber(L, 1);
    if (seconds > 0 && seconds < 1) nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL);
    return 0;
}

// Stops only the user's code, so that wend's own bookkeeping is never left half done.
static void look_at_clock(lua_State *L, lua_Debug *frame)
{
    if (starts_afresh) deadline = now() + allowed_seconds;
    starts_afresh = false;
    bool overdue = isfinite(deadline) && (interrupted || now() > deadline);
    // Once overdue, every instruction is looked at, so that a pcall in the loop cannot swallow the error for good.
    int count = overdue ? 1 : INSTRUCTIONS_BETWEEN_LOOKS;
    if (count != lua_gethookcount(L)) lua_sethook(L, look_at_clock, LUA_MASKCOUNT, count);
    if (!overdue || !lua_getinfo(L, "Sl", frame) || !is_users_code(L, frame)) return;
    if (interrupted)
        lua_pushfstring(L, "%s:%d: interrupted", frame->short_src, frame->currentline);
    else
        lua_pushfstring(L, "%s:%d: the script ran for more than %d s without waiting; is this an endless loop?",
                        frame->short_src, frame->currentline, (int)allowed_seconds);
    lua_error(L);
}

// Coroutines made from now on inherit the hook.
static int watch_scripts(lua_State *L)
{
    lua_sethook(L, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_LOOKS);
    return 0;
}

// ([seconds]): without them, there is none.
static int set_deadline(lua_State *L)
{
    allowed_seconds = luaL_optnumber(L, 1, INFINITY);
    deadline = now() + allowed_seconds;
    return 0;
}

// Called before every handler, so it leaves the system call for the clock to the hook.
static int renew_deadline(lua_State *L)
{
    (void)L;
    starts_afresh = true;
    return 0;
}

MODULE_ENTRY int luaopen_wend_system(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"catch_interrupts", catch_interrupts},
        {"release_interrupts", release_interrupts},
        {"interrupted", was_interrupted},
        {"stderr_is_terminal", stderr_is_terminal},
        {"sync", sync_to_disk},
        {"read_link", read_link},
        {"sleep", sleep_for},
        {"watch_scripts", watch_scripts},
        {"set_deadline", set_deadline},
        {"renew_deadline", renew_deadline},
        {NULL, NULL},
    };
    lua_newtable(L);
    add_functions(L, functions);
    return 1;
}
