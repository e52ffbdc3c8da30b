#include "core/engine/sources/script.h"

#include "core/engine/run_error.h"
#include "core/engine/sources/slow_work_meter.h"

// Lua raises errors by longjmp. So no function that it calls may have a local with a destructor, or let an exception
// out.
#include <lua.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <exception>

namespace wmlab {
namespace {

constexpr int kHookInstructions = 100;
/// What a call costs besides its instructions, so that endless periodic emits use up the budget too.
constexpr int kCallInstructions = 10;
/// Each refused allocation makes Lua collect all its garbage, so a script must not keep running at the limit.
constexpr int kMostRefusals = 8;
constexpr const char* kChunkName = "=script";
constexpr std::size_t kLongestMessage = 300;

} // namespace

class Script::Host {
public:
    Host(const Strategy& strategy, int stream, const Millis& clock, ScriptBudget& budget)
        : m_strategy(strategy), m_stream(stream), m_clock(clock), m_budget(budget),
          m_state(lua_newstate(allocate, this), lua_close) {
        if (!m_state)
            fail(RunError(RunError::Kind::ScriptTooBig));
        lua_sethook(m_state.get(), onHook, LUA_MASKCOUNT, kHookInstructions);
        protect([this](lua_State* lua) { openSandbox(lua); });
    }

    int load() {
        m_budget.bytesAllowed =
            std::min(m_budget.bytesAllowed + ScriptBudget::kBytesPerGenerator, ScriptBudget::kMostBytes);
        int instance = 0;
        protect([&](lua_State* lua) { instance = loadInstance(lua); });
        return instance;
    }

    void call(int instance, const SourceRecord* event, WatermarkOutput& output) {
        if (event != nullptr) {
            m_budget.instructions =
                std::min(m_budget.instructions + ScriptBudget::kInstructionsPerEvent, ScriptBudget::kInstructions);
            m_budget.time = std::min(m_budget.time + ScriptBudget::kTimePerEvent, ScriptBudget::kTime);
        }
        m_output = &output;
        m_budget.watermarks = std::min(m_budget.watermarks + 1, ScriptBudget::kWatermarks);
        protect([&](lua_State* lua) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, instance);
            const int pair = lua_gettop(lua);
            lua_rawgeti(lua, pair, 1);
            pushMethod(lua, event != nullptr ? "onEvent" : "onPeriodicEmit");
            if (event != nullptr)
                pushEvent(lua, *event);
            lua_rawgeti(lua, pair, 2);
            lua_call(lua, event != nullptr ? 3 : 1, 0);
        });
    }

private:
    static Host& of(lua_State* lua) {
        void* host = nullptr;
        lua_getallocf(lua, &host);
        return *static_cast<Host*>(host);
    }

    static void* allocate(void* self, void* block, std::size_t oldSize, std::size_t newSize) {
        Host& host = *static_cast<Host*>(self);
        ScriptBudget& budget = host.m_budget;
        const std::size_t held = block != nullptr ? oldSize : 0;
        const auto room =
            static_cast<std::size_t>(host.m_refusals > kMostRefusals ? 0 : budget.bytesAllowed - budget.bytesUsed);
        if (newSize > held + room) {
            ++host.m_refusals;
            return nullptr;
        }
        budget.bytesUsed += static_cast<std::int64_t>(newSize) - static_cast<std::int64_t>(held);
        if (newSize > 0)
            return std::realloc(block, newSize);
        std::free(block);
        return nullptr;
    }

    static void onHook(lua_State* lua, lua_Debug* /*where*/) {
        of(lua).m_budget.instructions -= kHookInstructions;
        check(lua);
    }

    /// Once the script must stop, this raises an error every time. So a script cannot go on by catching it.
    static int check(lua_State* lua) {
        Host& host = of(lua);
        host.m_budget.time -= host.m_meter.lap();
        if (!host.m_fatal && (host.m_budget.instructions < 0 || host.m_budget.time.count() < 0))
            host.m_fatal = RunError(RunError::Kind::ScriptTooSlow);
        if (host.m_fatal || host.m_thrown) {
            lua_pushnil(lua);
            lua_error(lua);
        }
        return 0;
    }

    static int exhaust(lua_State* lua) {
        of(lua).m_fatal =
            RunError(lua_toboolean(lua, 1) != 0 ? RunError::Kind::ScriptTooBig : RunError::Kind::ScriptTooSlow);
        return check(lua);
    }

    static int now(lua_State* lua) {
        lua_pushinteger(lua, of(lua).m_clock);
        return 1;
    }

    static int emitWatermark(lua_State* lua) {
        luaL_checktype(lua, 2, LUA_TNUMBER);
        const Millis watermark = luaL_checkinteger(lua, 2);
        --of(lua).m_budget.watermarks;
        if (of(lua).m_budget.watermarks < 0) {
            of(lua).m_fatal = RunError(RunError::Kind::ScriptEmitsTooMuch);
            return check(lua);
        }
        return send(lua, [watermark](WatermarkOutput& output) { output.emitWatermark(watermark); });
    }

    static int markIdle(lua_State* lua) {
        return send(lua, [](WatermarkOutput& output) { output.markIdle(); });
    }

    template <typename Message>
    static int send(lua_State* lua, Message message) {
        Host& host = of(lua);
        host.m_budget.instructions -= kCallInstructions;
        try {
            message(*host.m_output);
            return 0;
        } catch (...) {
            host.m_thrown = std::current_exception();
        }
        return check(lua);
    }

    static int noteLine(lua_State* lua) {
        lua_Debug frame{};
        for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
            if (lua_getinfo(lua, "Sl", &frame) != 0 && std::string_view(frame.source) == kChunkName) {
                of(lua).m_line = frame.currentline;
                break;
            }
        }
        return 1;
    }

    static void pushEvent(lua_State* lua, const SourceRecord& event) {
        const std::string& key = event.log.keyName(event.row);
        lua_createtable(lua, 0, 2);
        lua_pushlstring(lua, key.data(), key.size());
        lua_setfield(lua, -2, "key");
        lua_pushnumber(lua, event.log.value()[event.row]);
        lua_setfield(lua, -2, "value");
        lua_pushinteger(lua, event.timestamp);
    }

    static void setFunction(lua_State* lua, const char* name, lua_CFunction function) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }

    static void compile(lua_State* lua, std::string_view source, const char* name) {
        if (luaL_loadbufferx(lua, source.data(), source.size(), name, "t") != LUA_OK)
            lua_error(lua);
    }

    /// Pushes the script's function of that name, from the globals on top of the stack.
    void pushMethod(lua_State* lua, const char* name) {
        if (lua_getfield(lua, -1, name) != LUA_TFUNCTION) {
            m_fatal = RunError(RunError::Kind::ScriptLacksMethod, name);
            check(lua);
        }
    }

    void openSandbox(lua_State* lua) {
        for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                        {LUA_MATHLIBNAME, luaopen_math},
                                        {LUA_STRLIBNAME, luaopen_string},
                                        {LUA_TABLIBNAME, luaopen_table},
                                        {LUA_UTF8LIBNAME, luaopen_utf8}})
            luaL_requiref(lua, library.name, library.func, 1);
        constexpr std::string_view kSandbox =
#include "sandbox_lua.inc"
            ;
        compile(lua, kSandbox, "=sandbox");
        lua_pushcfunction(lua, check);
        lua_pushcfunction(lua, exhaust);
        lua_call(lua, 2, 1);
        m_makeGlobals = luaL_ref(lua, LUA_REGISTRYINDEX);
    }

    /// An instance is the pair of its globals and its `output`.
    int loadInstance(lua_State* lua) {
        lua_createtable(lua, 2, 0);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, m_makeGlobals);
        lua_call(lua, 0, 1);
        lua_pushinteger(lua, m_strategy.delay);
        lua_setfield(lua, -2, "delay");
        setFunction(lua, "now", now);
        compile(lua, m_strategy.script, kChunkName);
        lua_pushvalue(lua, -2);
        lua_setupvalue(lua, -2, 1);
        lua_call(lua, 0, 0);
        for (const char* method : {"onEvent", "onPeriodicEmit"}) {
            pushMethod(lua, method);
            lua_pop(lua, 1);
        }
        lua_rawseti(lua, -2, 1);
        lua_createtable(lua, 0, 2);
        setFunction(lua, "emitWatermark", emitWatermark);
        setFunction(lua, "markIdle", markIdle);
        lua_rawseti(lua, -2, 2);
        return luaL_ref(lua, LUA_REGISTRYINDEX);
    }

    /// Even pushing a string can fail, so all work with Lua goes through here.
    template <typename Work>
    void protect(Work work) {
        lua_State* lua = m_state.get();
        const lua_CFunction callWork = [](lua_State* inner) {
            (*static_cast<Work*>(lua_touserdata(inner, 1)))(inner);
            return 0;
        };
        m_budget.instructions -= kCallInstructions;
        if (m_budget.instructions < 0 || m_budget.time.count() < 0)
            fail(RunError(RunError::Kind::ScriptTooSlow));
        m_meter.start();
        lua_settop(lua, 0);
        lua_pushcfunction(lua, noteLine);
        lua_pushcfunction(lua, callWork);
        lua_pushlightuserdata(lua, &work);
        const int status = lua_pcall(lua, 1, 0, 1);
        m_budget.time -= m_meter.lap();
        if (m_thrown)
            std::rethrow_exception(m_thrown);
        if (m_fatal)
            fail(*m_fatal);
        if (status != LUA_OK)
            fail(status == LUA_ERRMEM ? RunError(RunError::Kind::ScriptTooBig) : errorOnStack(lua));
    }

    RunError errorOnStack(lua_State* lua) {
        std::string_view message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : luaL_typename(lua, -1);
        // Lua begins with "script:LINE: ". A syntax error has its line nowhere else.
        const std::size_t text = message.find(": ");
        if (text != std::string_view::npos && (message.starts_with("script:") || message.starts_with("sandbox:"))) {
            if (m_line == 0)
                std::from_chars(message.data() + message.find(':') + 1, message.data() + message.size(), m_line);
            message.remove_prefix(text + 2);
        }
        return RunError(RunError::Kind::ScriptFailed, std::string(message.substr(0, kLongestMessage)));
    }

    [[noreturn]] void fail(RunError error) const {
        error.line = std::max(m_line, 0);
        error.stream = m_stream;
        throw RunError(std::move(error));
    }

    const Strategy& m_strategy;
    int m_stream;
    const Millis& m_clock;
    ScriptBudget& m_budget;
    int m_refusals = 0;
    std::unique_ptr<lua_State, void (*)(lua_State*)> m_state;
    int m_makeGlobals = LUA_NOREF;
    WatermarkOutput* m_output = nullptr;
    SlowWorkMeter m_meter;
    /// An exception that the engine threw while the script was calling it.
    std::exception_ptr m_thrown;
    std::optional<RunError> m_fatal;
    int m_line = 0;
};

class Script::Generator final : public WatermarkGenerator {
public:
    explicit Generator(Host& host) : m_host(host), m_instance(host.load()) {}

    void onEvent(const SourceRecord& event, WatermarkOutput& output) override {
        m_host.call(m_instance, &event, output);
    }
    void onPeriodicEmit(Millis /*now*/, WatermarkOutput& output) override { m_host.call(m_instance, nullptr, output); }
    bool emitsOnEvent() const override { return true; }
    Millis unchangedUntil(Millis now) const override { return now; }

private:
    Host& m_host;
    int m_instance;
};

Script::Script(const Strategy& strategy, int stream, const Millis& clock, ScriptBudget& budget)
    : m_host(std::make_unique<Host>(strategy, stream, clock, budget)) {}

Script::~Script() = default;

std::unique_ptr<WatermarkGenerator> Script::makeGenerator() {
    return std::make_unique<Generator>(*m_host);
}

} // namespace wmlab
