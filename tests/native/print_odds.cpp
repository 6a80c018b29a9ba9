// Prints the counts behind the odds for a small deck, all of whose deals a test can go through.
// It takes 19 or 20, the copies of each kind as 25 digits, and the rules as JSON. A line has a
// number of deals, a number of hands, and then the properties that they have.
#include <iostream>
#include <string_view>

#include "hand/odds.hpp"
#include "text/rules.hpp"

using namespace chanfast;

namespace {

std::ostream& line_for(const Ways& ways) {
    return std::cout << '\n' << ((ways.deals.high << 32) | ways.deals.low) << ' ' << ways.hands;
}

}  // namespace

int main(int /*count*/, char** arguments) {
    const Sizes size = std::string_view(arguments[1]) == "19" ? Sizes::Waiting : Sizes::Full;
    Counts deck;
    for (const Card card : CardsIn{kAllCards}) {
        for (char copy = '0'; copy < arguments[2][id_of(card)]; ++copy) deck.add(set_of(card));
    }
    const Rules rules = read_rules(json::parse(arguments[3]));

    for (int distance = 0; const Ways& ways : count_distances(size, deck))
        line_for(ways) << " all distance=" << distance++;
    for (const auto& [score, chan, ways] : count_wins(size, deck, rules)) {
        line_for(ways) << " win chan=" << chan << " total=" << score.total;
        for (const Cuoc cuoc : CuocIn{score.call.named}) std::cout << ' ' << key_of(cuoc, rules);
        for (const Cuoc cuoc : CuocIn{kRepeatable})
            std::cout << ' ' << key_of(cuoc) << '=' << score.call[cuoc];
    }
}
