// libFuzzer's target for the parsers of text. The first byte picks one.
#include "base/json.hpp"
#include "support.hpp"
#include "table/move.hpp"
#include "text/text.hpp"

namespace {

using namespace chanfast;

/// Whatever is accepted must parse back from every style that it is printed in.
template <class Parse, class Format>
void round_trip(std::string_view text, const Parse& parse, const Format& format) {
    std::optional<decltype(parse(text))> value;
    try {
        value = parse(text);
    } catch (const Error& error) {
        checks::expect(error.position.value_or(0) <= text.size(), "the position is in the text");
        // Every message must be UTF-8, which the JSON reader checks.
        json::TextWriter message;
        message.string(error.what());
        json::parse(message.text());
        return;
    }
    for (const Style style : {Style::Short, Style::Vietnamese, Style::Chinese}) {
        const std::string printed = format(*value, style);
        checks::expect(printed.size() > kMaxTextBytes || parse(printed) == *value, printed);
    }
}

/// The kernels and `skim` read the usual spellings, and must make of them what the parser does.
void read_in_batch(std::string_view text) {
    const checks::TextColumn column({std::string(text)});
    const auto outcome = [](const auto& read) -> std::variant<Hand, Errc> {
        try {
            return read();
        } catch (const Error& error) {
            return error.code;
        }
    };
    const auto packed = [&] {
        std::array<Word, batch::kMeldedColumns> words{};
        batch::pack(column.hands(), words.data());
        return batch::hand_at({.rows = 1, .packed = {words.data(), words.size(), 1}}, 0);
    };
    const auto parsed = outcome([&] {
        HandBuilder builder;
        add_to_hand(builder, text);
        return builder.build();
    });
    checks::expect(outcome([&] { return parse_hand(text); }) == parsed,
                   "skim reads as the parser does");
    for (const std::string_view kernel : batch::kernels()) {
        batch::set_kernel(kernel);
        checks::expect(outcome(packed) == parsed, "the kernel reads as the parser does");
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    if (size == 0) return 0;
    static const Rules kRules = preset("regional");
    const std::string_view text(data + 1, size - 1);
    switch (static_cast<unsigned char>(data[0]) % 6) {
        case 0:
            round_trip(text, parse_hand, format_hand);
            read_in_batch(text);
            break;
        case 1:
            round_trip(
                text, [](std::string_view call) { return parse_call(call, kRules); },
                [](const Call& call, Style style) { return format_call(call, kRules, style); });
            break;
        case 2: round_trip(text, parse_card, format_card); break;
        case 3: round_trip(text, parse_cards, format_cards); break;
        case 4:
            round_trip(text, parse_melds, [](const std::vector<Meld>& melds, Style style) {
                std::string printed;
                for (const Meld meld : melds) printed += format_meld(meld, style);
                return printed;
            });
            break;
        default:
            round_trip(
                text, [](std::string_view move) { return parse_move(move); },
                [](const Move& move, Style) { return format_move(move); });
    }
    return 0;
}
