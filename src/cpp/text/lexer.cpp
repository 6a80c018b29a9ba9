#include "text/lexer.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "base/utf8.hpp"
#include "text/text.hpp"

namespace chanfast::text {
namespace {

constexpr std::uint8_t kHat = 1;
constexpr std::uint8_t kBreve = 2;
constexpr std::uint8_t kHorn = 4;
constexpr std::uint8_t kStroke = 8;

/// The Telex keys of the tones, which are numbered from 1 in this order.
constexpr std::string_view kToneKeys = "fsrxj";

/// A character taken apart. A combining accent has no base, and a non-letter has nothing at all.
struct Letter {
    char base = 0;
    std::uint8_t mark = 0;
    std::uint8_t tone = 0;

    explicit operator bool() const { return base != 0 || mark != 0 || tone != 0; }
};

// Vietnamese letters lie in two ranges of Unicode, which one table holds end to end.
constexpr char32_t kLowEnd = 0x1B1;
constexpr char32_t kHighStart = 0x1EA0;
constexpr char32_t kHighEnd = 0x1EFA;
constexpr std::size_t slot_of(char32_t c) { return c < kLowEnd ? c : kLowEnd + (c - kHighStart); }

constexpr auto kLetters = [] {
    struct Row {
        char base;
        std::uint8_t mark;
        std::u32string_view forms;
    };
    constexpr auto kRows = std::to_array<Row>({
        {'a', 0, U"aàáảãạAÀÁẢÃẠ"},
        {'a', kBreve, U"ăằắẳẵặĂẰẮẲẴẶ"},
        {'a', kHat, U"âầấẩẫậÂẦẤẨẪẬ"},
        {'e', 0, U"eèéẻẽẹEÈÉẺẼẸ"},
        {'e', kHat, U"êềếểễệÊỀẾỂỄỆ"},
        {'i', 0, U"iìíỉĩịIÌÍỈĨỊ"},
        {'o', 0, U"oòóỏõọOÒÓỎÕỌ"},
        {'o', kHat, U"ôồốổỗộÔỒỐỔỖỘ"},
        {'o', kHorn, U"ơờớởỡợƠỜỚỞỠỢ"},
        {'u', 0, U"uùúủũụUÙÚỦŨỤ"},
        {'u', kHorn, U"ưừứửữựƯỪỨỬỮỰ"},
        {'y', 0, U"yỳýỷỹỵYỲÝỶỸỴ"},
    });
    std::array<Letter, slot_of(kHighEnd)> letters{};
    for (char c = 'a'; c <= 'z'; ++c) letters[static_cast<unsigned char>(c)].base = c;
    for (const Row& row : kRows) {
        for (std::size_t i = 0; i < row.forms.size(); ++i) {
            letters[slot_of(row.forms[i])] = {row.base, row.mark, static_cast<std::uint8_t>(i % 6)};
        }
    }
    // The last is the Icelandic letter, which old fonts and keyboards put for Đ.
    for (const char32_t c : {U'đ', U'Đ', U'\u00D0'}) letters[c] = {'d', kStroke, 0};
    return letters;
}();

Letter letter_of(char32_t c) {
    if (c < kLowEnd || (c >= kHighStart && c < kHighEnd)) return kLetters[slot_of(c)];
    switch (c) {
        case 0x302: return {.mark = kHat};
        case 0x306: return {.mark = kBreve};
        case 0x31B: return {.mark = kHorn};
        case 0x300:
        case 0x340: return {.tone = 1};
        case 0x301:
        case 0x341: return {.tone = 2};
        case 0x309: return {.tone = 3};
        case 0x303: return {.tone = 4};
        case 0x323: return {.tone = 5};
        default: return {};
    }
}

/// Unicode's white space, and the invisible characters that come along with pasted text.
bool is_space(char32_t c) {
    if (c < 0x80) return c == ' ' || (c >= 0x09 && c <= 0x0D) || (c >= 0x1C && c <= 0x1F);
    constexpr std::u32string_view kOthers = U"\x85\xA0\x1680\x180E\x205F\x2060\x3000\xFEFF";
    return (c >= 0x2000 && c <= 0x200F) || (c >= 0x2028 && c <= 0x202F) ||
           kOthers.find(c) != std::u32string_view::npos;
}

bool is_han(char32_t c) { return c >= 0x3400 && c < 0xA000; }

/// Whether a character continues a word. Letters of other alphabets do, and make it unknown.
bool is_in_word(char32_t c) {
    if (c < 0x80) return (c >= 'a' && c <= 'z') || c == '_';
    return c >= 0xC0 && c < 0x2000 && c != U'×' && !is_space(c);
}

/// Puts a syllable together from its characters, as a Telex keyboard would.
class Syllable {
public:
    void add(Letter letter) {
        if (!letter) {
            broken_ = true;
        } else if (letter.base == 0) {
            accent(size_ - 1, letter);
        } else if (letter.mark != 0 || letter.tone != 0 || !add_telex(letter.base)) {
            append(letter);
        }
    }

    Spelling spelling() const {
        if (broken_) return {};
        Spelling out{.marks = marks_, .tone = tone_};
        for (const char c : letters())
            out.letters = (out.letters << 8) | static_cast<std::uint8_t>(c);
        return out;
    }

private:
    static constexpr std::size_t kNowhere = std::string_view::npos;

    std::string_view letters() const { return {letters_.data(), size_}; }

    void append(Letter letter) {
        if (size_ == letters_.size()) {
            broken_ = true;
            return;
        }
        letters_[size_] = letter.base;
        accent(size_++, letter);
    }

    void accent(std::size_t at, Letter letter) {
        const std::uint32_t mark = at < size_ ? std::uint32_t{letter.mark} << (4 * at) : 0;
        broken_ =
            broken_ || at >= size_ || (marks_ & mark) != 0 || (tone_ != 0 && letter.tone != 0);
        marks_ |= mark;
        tone_ |= letter.tone;
    }

    /// Takes a key that Telex reads as an accent. No word of the game has one in such a place.
    bool add_telex(char key) {
        const std::string_view typed = letters();
        const bool has_vowel = typed.find_first_of("aeiouy") != kNowhere;
        if (const std::size_t tone = kToneKeys.find(key); tone != kNowhere && has_vowel) {
            accent(0, {.tone = static_cast<std::uint8_t>(tone + 1)});
        } else if (key == 'w' && !has_vowel) {
            append({'u', kHorn, 0});
        } else if (key == 'w') {
            const std::size_t at = typed.find_first_of("aou");
            accent(at, {.mark = at != kNowhere && typed[at] == 'a' ? kBreve : kHorn});
        } else if (std::string_view("adeo").find(key) != kNowhere && typed.find(key) != kNowhere) {
            accent(typed.find(key), {.mark = key == 'd' ? kStroke : kHat});
        } else {
            return false;
        }
        return true;
    }

    std::array<char, 8> letters_{};  // The longest syllable, nghiêng, has seven.
    std::size_t size_ = 0;
    std::uint32_t marks_ = 0;
    std::uint8_t tone_ = 0;
    bool broken_ = false;
};

Spelling take_word(char32_t first, std::string_view& text) {
    Syllable syllable;
    syllable.add(letter_of(first));
    while (!text.empty()) {
        std::string_view rest = text;
        const char32_t c = fold(utf8::take(rest));
        if (!is_in_word(c)) break;
        syllable.add(letter_of(c));
        text = rest;
    }
    return syllable.spelling();
}

Kind kind_of(char32_t c) {
    if (c == ',' || c == ';' || c == U'、') return Kind::Break;
    if (c == '[' || c == U'【') return Kind::Open;
    if (c == ']' || c == U'】') return Kind::Close;
    if (c >= '0' && c <= '9') return Kind::Digit;
    if (is_in_word(c)) return Kind::Word;
    return is_han(c) ? Kind::Han : Kind::Sign;
}

/// A text's bare letters, and the accents of each.
struct Skeleton {
    std::u32string letters;
    std::u32string accents;

    explicit Skeleton(std::string_view text) {
        // Enough for the longest name; what follows could not change which one is nearest.
        constexpr std::size_t kLongest = 48;
        while (!text.empty() && letters.size() < kLongest) {
            const char32_t c = fold(utf8::take(text));
            const Letter letter = letter_of(c);
            if (is_space(c) || c == '_') continue;
            if (!letter || letter.base != 0)
                letters += letter ? static_cast<char32_t>(letter.base) : c;
            if (letter.mark != 0) accents += static_cast<char32_t>(letter.mark << 4);
            if (letter.tone != 0) accents += letter.tone;
        }
    }
};

double edit_distance(std::u32string_view a, std::u32string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char32_t c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (c == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return static_cast<double>(row.back());
}

}  // namespace

char32_t fold(char32_t c) {
    if (c >= 0xFF01 && c <= 0xFF5E) c -= 0xFF01 - '!';
    if (c >= 'A' && c <= 'Z') return c + ('a' - 'A');
    if (!is_han(c)) return c;
    constexpr std::u32string_view kVariants = U"萬素順條蝦開對張紅門魚於裡裏遊樓車漁側邊種兩雙";
    constexpr std::u32string_view kStandard = U"万索顺条虾开对张红门鱼于里里游楼车渔侧边种两双";
    static_assert(kVariants.size() == kStandard.size());
    const std::size_t at = kVariants.find(c);
    return at == std::u32string_view::npos ? c : kStandard[at];
}

Token take_token(std::string_view& text) {
    while (!text.empty()) {
        const std::string_view start = text;
        const char32_t c = fold(utf8::take(text));
        if (is_space(c)) continue;
        const Kind kind = kind_of(c);
        // The top bit keeps a lone character apart from every run of letters.
        const Spelling spelling = kind == Kind::Word
                                      ? take_word(c, text)
                                      : Spelling{.letters = c | (std::uint64_t{1} << 63)};
        return {kind, start.substr(0, start.size() - text.size()), c, spelling};
    }
    return {.kind = Kind::End, .text = text, .first = 0, .spelling = {}};
}

std::string unaccented(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const char32_t c = fold(utf8::take(text));
        const Letter letter = letter_of(c);
        if (letter.base != 0) out += letter.base;
        if (!letter) utf8::append(out, c == utf8::kInvalid ? U'?' : c);
    }
    return out;
}

double unlikeness(std::string_view typed, std::string_view name) {
    const Skeleton a(typed);
    const Skeleton b(name);
    const auto size = static_cast<double>(std::max(a.letters.size(), b.letters.size()));
    return (edit_distance(a.letters, b.letters) / size) +
           (edit_distance(a.accents, b.accents) / 1000);
}

void check_length(std::string_view text) {
    if (text.size() <= kMaxTextBytes) return;
    throw because(Errc::TooLarge, "text_too_long",
                  {{"count", text.size()}, {"most", kMaxTextBytes}});
}

Error error_at(Errc code, std::string_view text, std::string_view part, PhraseKey reason,
               Particulars others) {
    std::size_t position = 0;
    const auto offset = static_cast<std::size_t>(part.data() - text.data());
    for (std::string_view head = text.substr(0, offset); !head.empty(); utf8::take(head)) {
        ++position;
    }
    others.emplace_back("word", printable(part));
    others.emplace_back("position", position);
    Error error = because(code, reason, std::move(others));
    error.position = position;
    return error;
}

void refuse(Errc code, std::string_view text, std::string_view part, PhraseKey reason) {
    throw error_at(code, text, part, reason);
}

void refuse_stray(std::string_view text, const Token& token) {
    if (token.first == utf8::kInvalid) refuse(Errc::Malformed, text, token.text, "not_utf8");
    refuse(Errc::Malformed, text, token.text, "stray_sign");
}

}  // namespace chanfast::text
