#include "table/voice.hpp"

#include <utility>

#include "base/keys.hpp"
#include "table/fault.hpp"
#include "table/reading.hpp"
#include "table/seating.hpp"

namespace chanfast {
namespace {

std::string_view rule_of(Fault fault, Language language) {
    return language == Language::English ? text_of(fault).english : text_of(fault).vietnamese;
}

const Wording& wording_with_key(std::string_view prefix, std::string_view key) {
    const std::size_t place = place_in_catalogue(std::string(prefix).append(key));
    if (place < kCatalogue.size()) return kCatalogue[place];
    throw Error(Errc::BadArgument, "there are no words for " + quote(key));
}

}  // namespace

Voice::Voice(const json::Object& options, const Rules* known_rules) : rules(known_rules) {
    if (const json::Value* value = given(options, "language")) {
        const std::string& key = value->string("language");
        const std::optional<Language> found = find_key<Language>(kLanguages, key);
        if (!found) {
            throw Error(Errc::BadArgument,
                        "language must be " + list_keys(kLanguages) + ", not " + quote(key));
        }
        language = *found;
    }
    if (const json::Value* value = given(options, "style"))
        style = style_with_key(value->string("style"));
    if (const json::Value* value = given(options, "you")) you = value->integer("you");
    if (const json::Value* value = given(options, "names")) {
        for (const json::Value& name : value->array("names"))
            names.push_back(name.is<std::nullptr_t>() ? "" : name.string("each of names"));
    }
}

std::string Voice::name_of_seat(std::int64_t seat, bool starts_sentence) const {
    if (seat != you && seat >= 0 && seat < std::ssize(names)) {
        const std::string& name = names[static_cast<std::size_t>(seat)];
        if (!name.empty()) return printable(name, kLongestPlayer);
    }
    std::string name = seat == you ? say("you") : say("seat", {{"seat", seat}});
    if (starts_sentence) name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

std::string Voice::say(const Wording& phrase, Particulars particulars) const {
    std::optional<Fault> fault;
    for (auto& [name, text, number] : particulars) {
        if (name == "who" || name == "whom") {
            text = number ? name_of_seat(*number, name == "who") : printable(text, kLongestPlayer);
        } else if (name == "card" || name == "own" || name == "cards") {
            text = format_cards(parse_cards(text), style);
        } else if (name == "cuoc") {
            if (const std::optional<Cuoc> cuoc = cuoc_with_key(text))
                text = facts_of(*cuoc).vietnamese;
        } else if (name == "source") {
            text = wording_with_key("source_", text).in(language);
        } else if (name == "fault") {
            fault = fault_with_key(text);
        }
    }
    if (fault) {
        const Wording& penalty = wording_with_key("penalty_", key_of(penalty_of(*fault)));
        particulars.emplace_back("name", text_of(*fault).name);
        particulars.emplace_back("penalty", penalty.in(language));
        particulars.emplace_back("rule", rule_of(*fault, language));
    }
    return fill(phrase.in(language), particulars);
}

std::string Voice::say(PhraseKey phrase, Particulars particulars) const {
    return say(*phrase.row, std::move(particulars));
}

std::string Voice::say(std::string_view prefix, std::string_view key,
                       Particulars particulars) const {
    return say(wording_with_key(prefix, key), std::move(particulars));
}

std::string Voice::define_picture(Cuoc cuoc) const {
    const Picture& picture = picture_of(cuoc, in_force());
    std::string out;
    const auto add = [&](PhraseKey phrase, CardSet cards) {
        for (const Card card : CardsIn{cards}) out += say(phrase, {{"card", short_form(card)}});
    };
    add("picture", picture.wins_on);
    add(in_force().picture_needs_chan ? PhraseKey("picture_laid") : PhraseKey("picture_any_laid"),
        picture.laid);
    add("picture_concealed", picture.concealed);
    return out + '.';
}

std::string Voice::define(std::string_view key) const {
    if (const std::optional<Cuoc> cuoc = cuoc_with_key(key, in_force()))
        return contains(kPictures, *cuoc) ? define_picture(*cuoc) : say("cuoc_", key, {});
    for (int code = 0; code < kFaultCount; ++code) {
        const auto fault = static_cast<Fault>(code);
        if (key_of(fault) == key) return std::string(rule_of(fault, language));
    }
    return say("term_", key, {});
}

void Voice::write_phrases(json::Writer& out) const {
    out.begin_object();
    for (const Wording& row : kCatalogue) out.key(row.key).string(row.in(language));
    for (const Cuoc cuoc : CuocIn{in_force().every_cuoc() & kPictures})
        out.key(std::string("cuoc_").append(key_of(cuoc, in_force()))).string(define_picture(cuoc));
    for (int code = 0; code < kFaultCount; ++code) {
        const auto fault = static_cast<Fault>(code);
        out.key(std::string("fault_").append(key_of(fault))).string(rule_of(fault, language));
    }
    out.end_object();
}

}  // namespace chanfast
