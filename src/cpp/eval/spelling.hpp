// Cells and answers as text, plainly or in JSON.
#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <optional>
#include <utility>

#include "base/json.hpp"
#include "eval/frame.hpp"

namespace chanfast::eval {

/// Bytes that are built in small pieces, which std::string is too slow for.
class Output {
public:
    explicit Output(std::size_t expected = 0) {
        if (expected != 0) grow(expected);
    }

    /// Where to write at most `most` bytes, which count once `end_at` is called.
    CHANFAST_INLINE char* room(std::size_t most) {
        if (std::cmp_greater(most, limit_ - end_)) grow(most);
        return end_;
    }
    CHANFAST_INLINE void end_at(char* end) { end_ = end; }

    CHANFAST_INLINE Output& operator<<(std::string_view text) {
        end_ =
            std::char_traits<char>::copy(room(text.size()), text.data(), text.size()) + text.size();
        return *this;
    }
    CHANFAST_INLINE Output& operator<<(char c) {
        char* const at = room(1);
        *at = c;
        end_ = at + 1;
        return *this;
    }
    CHANFAST_INLINE Output& operator<<(std::int64_t number) {
        char* const start = room(20);
        if (number >= 0 && number < 100) {  // Without a branch on how many digits there are.
            const auto tens = static_cast<char>(number / 10);
            *start = static_cast<char>('0' + tens);
            end_ = start + (tens != 0 ? 2 : 1);
            end_[-1] = static_cast<char>('0' + (number % 10));
        } else {
            end_ = std::to_chars(start, start + 20, number).ptr;
        }
        return *this;
    }

    std::size_t size() const { return static_cast<std::size_t>(end_ - bytes_.get()); }
    std::span<char> since(std::size_t start) { return {bytes_.get() + start, end_}; }
    std::string_view text() const { return {bytes_.get(), size()}; }

private:
    void grow(std::size_t more);

    std::unique_ptr<char[]> bytes_;  // NOLINT(*-avoid-c-arrays): a vector would clear them
    char* end_ = nullptr;
    char* limit_ = nullptr;
};

/// Whether a text has a control character or one of `marks`.
template <class... Marks>
CHANFAST_INLINE bool has_special(std::string_view text, Marks... marks) {
    const auto test = [=](char c) {
        return static_cast<std::uint8_t>(((c == marks ? 1 : 0) | ... | ((c & 0xE0) == 0 ? 1 : 0)));
    };
    // Steps of one size, the last of which overlaps, let the compiler test a register at once.
    std::array<std::uint8_t, 16> found{};
    if (text.size() < found.size()) return std::ranges::any_of(text, test);
    for (std::size_t at = 0; at < text.size(); at += found.size()) {
        const char* const step = text.data() + std::min(at, text.size() - found.size());
        for (std::size_t i = 0; i < found.size(); ++i) found[i] |= test(step[i]);
    }
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(found);
    return (low | high) != 0;
}

/// A short text, which is copied at one size whatever its length. `out` needs room for all of it.
template <std::size_t Size>
struct Short {
    std::array<char, Size - 1> bytes{};
    std::uint8_t size = 0;

    Short() = default;
    explicit constexpr Short(std::string_view text) : size(static_cast<std::uint8_t>(text.size())) {
        std::ranges::copy(text, bytes.begin());
    }
    CHANFAST_INLINE char* put(char* out) const {
        return static_cast<char*>(std::memcpy(out, this, Size)) + size;
    }
};

/// Spells sets of cards two ranks at a time from a table, so that no branch depends on the cards.
class CardSpeller {
public:
    /// No list has over twenty cards, which take 100 bytes in JSON, and a step writes 32.
    static constexpr std::size_t kRoom = 136;

    /// `between` stands after each item. Where the cards of a rank are one, `within` parts them.
    CardSpeller(std::string_view between, std::optional<std::string_view> within);

    /// Those in `twice` are listed twice. The last item has `between` after it too.
    CHANFAST_INLINE char* put(char* out, CardSet cards, CardSet twice) const {
        if (twice != 0) return put_slowly(out, cards, twice);
        for (const auto& step : steps_) out = step[std::exchange(cards, cards >> 6) & 63].put(out);
        return out;
    }
    CHANFAST_INLINE void spell(Output& out, CardSet cards, CardSet twice) const {
        if (cards != 0) out.end_at(put(out.room(kRoom), cards, twice) - between_.size());
    }

private:
    char* put_slowly(char* out, CardSet cards, CardSet twice) const;

    std::string_view between_;
    std::optional<std::string_view> within_;
    std::array<std::array<Short<32>, 64>, 5> steps_;
};

/// Lists the items of a set of cards, each a card or else all those of one rank, as codes:
///
///     bit   6..3 | 2..0
///           rank | suits
class CardItems {
public:
    static constexpr std::size_t kCodes = (8 << 3) + 2;

    explicit CardItems(bool by_rank);
    static const CardItems& of(Type type);
    /// As in `4w 4s`.
    static std::string text(std::size_t code);

    /// Those in `twice` are listed twice. It may write 16 bytes past its end.
    CHANFAST_INLINE char* put(char* out, CardSet cards, CardSet twice) const {
        if (twice != 0) return put_slowly(out, cards, twice);
        for (const auto& step : steps_) out = step[std::exchange(cards, cards >> 9) & 511].put(out);
        return out;
    }

private:
    char* put_slowly(char* out, CardSet cards, CardSet twice) const;

    bool by_rank_;
    std::array<std::array<Short<16>, 512>, 3> steps_;
};

void spell_in_json(Output& out, const Cell& cell);
/// The same, but a number comes out as its column holds it, such as `7.0`.
void spell_in_json(Output& out, const Column& column, std::size_t row);
/// As in CSV, but without its quotes. Gives whether there is a value.
bool spell_plainly(Output& out, const Column& column, std::size_t row);

// These take an answer that is given.
void spell_in_json(Output& out, const Frame& frame, const Answer& answer, std::size_t row);
void spell_plainly(Output& out, const Frame& frame, const Answer& answer, std::size_t row);

}  // namespace chanfast::eval
