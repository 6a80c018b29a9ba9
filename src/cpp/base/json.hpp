// JSON as rules, records, views and events use it.
//
// The engine reads a `Value` and writes to a `Writer`. Text is one form of each and the Python
// bindings supply another, so a format is defined once for every language.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "base/word.hpp"

// A build for size, as the WebAssembly one is, leaves the choice to its compiler.
#ifdef __OPTIMIZE_SIZE__
#define CHANFAST_JSON_INLINE inline
#else
#define CHANFAST_JSON_INLINE CHANFAST_INLINE
#endif

namespace chanfast::json {

inline constexpr std::size_t kMaxBytes = std::size_t{1} << 20;
/// Of arrays and objects, the outermost among them.
inline constexpr int kMaxDepth = 32;
inline std::string too_deep() {
    return "nested too deeply: over " + std::to_string(kMaxDepth) + " levels";
}

struct Value;
struct Member;
using Array = std::vector<Value>;
using Object = std::vector<Member>;

/// A number that no format here has a use for, but a user's own data may hold.
struct Other {
    enum class Kind : std::uint8_t {
        Real,  ///< `text` is the number, as JSON.
        Huge,  ///< The same, for an integer past 64 bits.
    };

    std::string text;
    Kind kind = Kind::Real;
};

struct Value {
    std::variant<std::nullptr_t, bool, std::int64_t, std::string, Array, Object, Other> data;

    template <class T>
    bool is() const {
        return std::holds_alternative<T>(data);
    }

    // Each throws WrongType, naming `place`, if the value is something else.
    bool boolean(std::string_view place) const;
    /// One past 64 bits is the nearest that fits, which every range check refuses.
    std::int64_t integer(std::string_view place) const;
    const std::string& string(std::string_view place) const;
    const Array& array(std::string_view place) const;
    const Object& object(std::string_view place) const;
};

struct Member {
    std::string key;
    Value value;
};

/// The value of a key, or null if there is none.
const Value* find(const Object& object, std::string_view key);

/// As Python and its data frames write them, `7.0` is an integer, and NaN and Infinity are null.
enum class Reals : std::uint8_t { Strict, Python };

/// Throws Malformed, with the line and column, or TooLarge. A leading BOM is skipped.
Value parse(std::string_view text, Reals reals = Reals::Strict);

// These check a value, with Python's reals, without building it. If it is an object, they visit
// each member: its key, which lasts for the visit, and its value as it is written.
using Visit = std::function<void(std::string_view key, std::string_view written)>;
/// The value that starts a text, which itself starts in line `first_line`. Gives the value's size,
/// or 0 if the text is not `whole` and ends before the value does.
std::size_t scan_start(std::string_view text, bool whole, std::int64_t first_line,
                       const Visit& visit);
/// A line that has one value. An error gives only the column.
void scan_line(std::string_view line, const Visit& visit);

class Writer {
public:
    Writer() = default;
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    virtual ~Writer() = default;

    virtual void begin_object() = 0;
    virtual void end_object() = 0;
    virtual void begin_array() = 0;
    virtual void end_array() = 0;
    /// Names the next value: `out.key("seat").integer(2)`.
    virtual Writer& key(std::string_view name) = 0;

    virtual void null() = 0;
    virtual void boolean(bool value) = 0;
    virtual void integer(std::int64_t value) = 0;
    virtual void string(std::string_view value) = 0;
    /// A string of the engine's own, which needs no escape.
    virtual void word(std::string_view value) { string(value); }
    /// Any number, as JSON.
    virtual void number(std::string_view text) = 0;
};

void write(Writer& out, const Value& value);

template <class Texts>
void write_strings(Writer& out, const Texts& texts) {
    out.begin_array();
    for (const auto& text : texts) out.string(text);
    out.end_array();
}

/// Writes compact JSON text. Code that knows this type has the usual calls inlined, and a key that
/// is a literal becomes a few stores.
class TextWriter final : public Writer {
public:
    enum Purpose : std::uint8_t {
        kToKeep,
        /// A few KB, in ASCII, of which Python and Java make a string several times sooner.
        kForTheWire,
    };
    explicit TextWriter(Purpose purpose = kToKeep)
        : text_(purpose == kForTheWire ? 4096 : 0, '\0'), ascii_(purpose == kForTheWire) {}

    const std::string& text() {
        text_.resize(static_cast<std::size_t>(next_ - text_.data()));
        end_ = next_;
        return text_;
    }

    CHANFAST_JSON_INLINE void begin_object() override { put({"{"}, false); }
    CHANFAST_JSON_INLINE void end_object() override { close('}'); }
    CHANFAST_JSON_INLINE void begin_array() override { put({"["}, false); }
    CHANFAST_JSON_INLINE void end_array() override { close(']'); }
    TextWriter& key(std::string_view name) override;
    template <std::size_t N>
    CHANFAST_JSON_INLINE TextWriter& key(const char (&literal)[N]) {  // NOLINT(*-avoid-c-arrays)
        put({"\"", {literal, N - 1}, "\":"}, false);
        return *this;
    }

    CHANFAST_JSON_INLINE void null() override { put({"null"}); }
    CHANFAST_JSON_INLINE void boolean(bool value) override {
        value ? put({"true"}) : put({"false"});
    }
    CHANFAST_JSON_INLINE void integer(std::int64_t value) override {
        if (value < 0 || value > 99) {
            long_integer(value);
            return;
        }
        const auto small = static_cast<unsigned>(value);
        char* at = start(2);
        *at = static_cast<char>('0' + (small / 10));
        at += small > 9 ? 1 : 0;
        *at = static_cast<char>('0' + (small % 10));
        finish(at + 1, true);
    }
    void string(std::string_view value) override;
    CHANFAST_JSON_INLINE void word(std::string_view value) override { put({"\"", value, "\""}); }
    void number(std::string_view text) override { put({text}); }

private:
    struct Parts {
        std::string_view first;
        std::string_view second{};
        std::string_view third{};
    };

    /// Makes room, writes any comma that is owed, and says where the next byte goes.
    CHANFAST_JSON_INLINE char* start(std::size_t size) {
        const bool comma = needs_comma_;
        if (std::cmp_less_equal(end_ - next_, size)) grow(size + 1);
        char* at = next_;
        *at = ',';
        return at + (comma ? 1 : 0);
    }
    CHANFAST_JSON_INLINE void finish(char* end, bool needs_comma) {
        next_ = end;
        needs_comma_ = needs_comma;
    }
    CHANFAST_JSON_INLINE void put(const Parts& parts, bool needs_comma = true) {
        const auto& [first, second, third] = parts;
        char* at = start(first.size() + second.size() + third.size());
        finish(copy(third, copy(second, copy(first, at))), needs_comma);
    }
    CHANFAST_JSON_INLINE static char* copy(std::string_view part, char* to) {
        if (!part.empty()) std::memcpy(to, part.data(), part.size());
        return to + part.size();
    }
    CHANFAST_JSON_INLINE void close(char bracket) {
        needs_comma_ = false;
        put({{&bracket, 1}});
    }
    void grow(std::size_t size);
    void long_integer(std::int64_t value);

    std::string text_;  ///< Written up to `next_`.
    char* next_ = text_.data();
    char* end_ = next_ + text_.size();
    bool needs_comma_ = false;
    bool ascii_;
};

}  // namespace chanfast::json
