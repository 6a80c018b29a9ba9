// How the catalogue is spoken to one reader: in which language, and with which names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "hand/phrases.hpp"
#include "text/text.hpp"

namespace chanfast {

struct Voice {
    /// Reads `language`, `style`, `names` (by seat) and `you` (a seat), each of which may be left
    /// out or null. The rules may be null too, and must outlive the voice.
    Voice(const json::Object& options, const Rules* known_rules);

    /// These particulars are put into words, and the rest stand as they are:
    ///
    ///     who, whom          a seat, or a player's name
    ///     card, own, cards   cards, in short form
    ///     source, cuoc       a key; a cước may have its name instead
    ///     fault              a key, which gives the blanks `name`, `penalty` and `rule`
    std::string say(PhraseKey phrase, Particulars particulars = {}) const;
    /// The row whose key is these two joined. Throws BadArgument if there is none.
    std::string say(std::string_view prefix, std::string_view key, Particulars particulars) const;

    /// Of a cước, a term or a fault, by its key. Throws BadArgument.
    std::string define(std::string_view key) const;
    /// An object of every phrase by its key, with its blanks left open.
    void write_phrases(json::Writer& out) const;

    /// The rules that were given, or else the standard ones.
    const Rules& in_force() const { return rules != nullptr ? *rules : standard_rules(); }

    Language language = Language::English;
    Style style = Style::Short;
    std::vector<std::string> names;  ///< An empty one is unknown.
    std::optional<std::int64_t> you;
    const Rules* rules;

private:
    std::string say(const Wording& phrase, Particulars particulars) const;
    std::string name_of_seat(std::int64_t seat, bool starts_sentence) const;
    std::string define_picture(Cuoc cuoc) const;
};

}  // namespace chanfast
