#include "hand/phrases.hpp"

#include <algorithm>
#include <utility>

namespace chanfast {

static_assert(std::ranges::none_of(kCatalogue, [](const Wording& row) {
    return row.english.empty() || row.vietnamese.empty();
}));

std::string fill(std::string_view phrase, const Particulars& particulars) {
    constexpr std::string_view kPlural = "(s)";
    std::string out;
    bool is_one = false;
    while (!phrase.empty()) {
        std::size_t taken = 1;
        if (phrase.starts_with('{')) {
            taken = phrase.find('}') + 1;
            const std::string_view name = phrase.substr(1, taken - 2);
            const auto found = std::ranges::find(particulars, name, &Particular::name);
            if (found == particulars.end())
                throw Error(Errc::BadArgument, "the particulars have no " + quote(name));
            out += found->text;
            is_one = found->number == 1;
        } else if (phrase.starts_with(kPlural)) {
            taken = kPlural.size();
            out += is_one ? "" : "s";
        } else {
            out += phrase.front();
        }
        phrase.remove_prefix(taken);
    }
    return out;
}

Error because(Errc code, PhraseKey reason, Particulars particulars, std::string_view context) {
    const std::string why = fill(reason.row->english, particulars);
    Error error(code, context.empty() ? why : std::string(context) + ": " + why);
    error.reason = reason.row->key;
    error.particulars = std::move(particulars);
    return error;
}

}  // namespace chanfast
