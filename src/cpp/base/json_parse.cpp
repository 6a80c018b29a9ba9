// A strict JSON reader. The engine has its own so that it builds with a compiler and nothing else.
#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "base/json.hpp"
#include "base/utf8.hpp"

namespace chanfast::json {
namespace {

/// The bytes that stand for themselves in a string.
constexpr auto kIsPlain = [] {
    std::array<bool, 256> plain{};
    for (std::size_t c = 0x20; c < 0x80; ++c) plain[c] = c != '"' && c != '\\';
    return plain;
}();

/// Each function that takes an `out` reads a value into it, or only checks one if it is null.
class Parser {
public:
    Parser(std::string_view text, std::int64_t first_line, Reals reals)
        : start_(text.data()),
          at_(start_),
          end_(start_ + text.size()),
          first_line_(first_line),
          reals_(reals) {}

    Value document() {
        accept("\xEF\xBB\xBF");
        Value result;
        value(&result, 0);
        finish();
        return result;
    }

    std::size_t scan(const Visit& visit) {
        if (punctuation('{')) {
            members([&](std::string_view key) {
                skip_space();
                const char* const start = at_;
                value(nullptr, 1);
                visit(key, {start, at_});
            });
        } else {
            value(nullptr, 0);
        }
        return static_cast<std::size_t>(at_ - start_);
    }

    void finish() {
        skip_space();
        if (at_ != end_) fail("expected the end of the text");
    }

    /// Whether a word or an escape that was cut short may be what failed.
    bool is_near_end() const { return end_ - at_ < 12; }

private:
    [[noreturn]] void fail(const std::string& why, Errc code = Errc::Malformed) const {
        const std::string_view read(start_, at_);
        const auto line = std::ranges::count(read, '\n') + first_line_;
        const auto column = std::ranges::count_if(read.substr(read.rfind('\n') + 1),
                                                  [](char c) { return (c & 0xC0) != 0x80; });
        throw Error(code, "bad JSON at " +
                              (line != 0 ? "line " + std::to_string(line) + ", " : "") + "column " +
                              std::to_string(column + 1) + ": " + why);
    }

    char next() const { return at_ != end_ ? *at_ : '\0'; }

    bool accept(char mark) {
        if (next() != mark) return false;
        ++at_;
        return true;
    }

    bool accept(std::string_view word) {
        const bool found = std::string_view(at_, end_).starts_with(word);
        if (found) at_ += word.size();
        return found;
    }

    void skip_space() {
        while (next() == ' ' || next() == '\n' || next() == '\t' || next() == '\r') ++at_;
    }

    bool punctuation(char mark) {
        if (accept(mark)) return true;
        skip_space();
        return accept(mark);
    }

    void require(char mark) {
        if (!punctuation(mark)) fail("expected " + quote({&mark, 1}));
    }

    void value(Value* out, int depth) {
        const auto keep = [out](auto found) {
            if (out != nullptr) out->data = found;
        };
        if (punctuation('"')) {
            std::string spelled;
            const std::string_view text = string(spelled);
            if (out != nullptr) out->data.emplace<std::string>(text);
        } else if (accept('[')) {
            array(out != nullptr ? &out->data.emplace<Array>() : nullptr, depth);
        } else if (accept('{')) {
            object(out != nullptr ? &out->data.emplace<Object>() : nullptr, depth);
        } else if (accept("true")) {
            keep(true);
        } else if (accept("false")) {
            keep(false);
        } else if (!accept("null")) {
            number(out);
        }
    }

    /// Calls `read_value` with each key of the object that has just been opened.
    template <class Read>
    void members(const Read& read_value) {
        if (punctuation('}')) return;
        std::string spelled;
        do {
            require('"');
            const std::string_view key = string(spelled);
            require(':');
            read_value(key);
        } while (punctuation(','));
        require('}');
    }

    void check_depth(int depth) const {
        if (depth >= kMaxDepth) fail(too_deep(), Errc::TooLarge);
    }

    void object(Object* out, int depth) {
        check_depth(depth);
        std::set<std::string> seen;
        members([&](std::string_view key) {
            if (out != nullptr && !seen.emplace(key).second) {
                fail("the key " + quote(key) + " is repeated");
            }
            if (out != nullptr) out->push_back({std::string(key), {}});
            value(out != nullptr ? &out->back().value : nullptr, depth + 1);
        });
    }

    void array(Array* out, int depth) {
        check_depth(depth);
        if (punctuation(']')) return;
        if (out != nullptr) out->reserve(4);
        do {
            value(out != nullptr ? &out->emplace_back() : nullptr, depth + 1);
        } while (punctuation(','));
        require(']');
    }

    void digits() {
        const char* const start = at_;
        while (next() >= '0' && next() <= '9') ++at_;
        if (at_ == start) fail("expected a value");
    }

    void number(Value* out) {
        const char* const start = at_;
        const bool negative = accept('-');
        if (reals_ == Reals::Python && next() > '9' &&
            accept(negative || next() == 'I' ? "Infinity" : "NaN"))
            return;
        if (!accept('0')) digits();
        const char* const point = at_;
        if (accept('.')) digits();
        if (accept('e') || accept('E')) {
            if (!accept('+')) accept('-');
            digits();
        }
        if (out == nullptr) return;
        const bool whole =
            at_ == point || (reals_ == Reals::Python && std::string_view(point, at_) == ".0");
        if (std::int64_t result = 0;
            whole && std::from_chars(start, point, result).ec == std::errc{}) {
            out->data = result;
        } else {
            out->data = Other{{start, at_}, whole ? Other::Kind::Huge : Other::Kind::Real};
        }
    }

    /// The string that has just been opened: where it lies, or in `spelled` if it is not plain.
    std::string_view string(std::string& spelled) {
        const char* const start = at_;
        at_ = std::find_if(at_, end_, [](unsigned char c) { return !kIsPlain[c]; });
        if (accept('"')) return {start, at_ - 1};

        spelled.assign(start, at_);
        while (!accept('"')) {
            if (at_ == end_) fail("a string is not closed");
            std::string_view rest(at_, end_);
            const char32_t c = utf8::take(rest);
            at_ = end_ - rest.size();
            if (c == utf8::kInvalid) fail("the text is not UTF-8");
            if (c < 0x20) fail("a control character in a string");
            utf8::append(spelled, c == '\\' ? escape() : c);
        }
        return spelled;
    }

    char32_t escape() {
        constexpr std::string_view kWritten = "\"\\/bfnrt";
        constexpr std::string_view kMeant = "\"\\/\b\f\n\r\t";
        for (std::size_t i = 0; i < kWritten.size(); ++i) {
            if (accept(kWritten[i])) return static_cast<char32_t>(kMeant[i]);
        }
        if (!accept('u')) fail("an unknown escape");
        const char32_t high = code_unit();
        if (high < 0xD800 || high >= 0xE000) return high;
        const char32_t low = high < 0xDC00 && accept("\\u") ? code_unit() : 0;
        if (low < 0xDC00 || low >= 0xE000) fail("half of a surrogate pair");
        return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
    }

    char32_t code_unit() {
        std::uint16_t unit = 0;
        if (end_ - at_ < 4 || std::from_chars(at_, at_ + 4, unit, 16).ptr != at_ + 4) {
            fail("expected four hexadecimal digits");
        }
        at_ += 4;
        return unit;
    }

    const char* start_;
    const char* at_;
    const char* end_;
    std::int64_t first_line_;
    Reals reals_;
};

}  // namespace

Value parse(std::string_view text, Reals reals) {
    if (text.size() > kMaxBytes) {
        throw Error(Errc::TooLarge,
                    "the JSON is over " + std::to_string(kMaxBytes) + " bytes long");
    }
    return Parser(text, 1, reals).document();
}

std::size_t scan_start(std::string_view text, bool whole, std::int64_t first_line,
                       const Visit& visit) {
    Parser parser(text, first_line, Reals::Python);
    try {
        return parser.scan(visit);
    } catch (const Error&) {
        if (whole || !parser.is_near_end()) throw;
        return 0;
    }
}

void scan_line(std::string_view line, const Visit& visit) {
    Parser parser(line, 0, Reals::Python);
    parser.scan(visit);
    parser.finish();
}

}  // namespace chanfast::json
