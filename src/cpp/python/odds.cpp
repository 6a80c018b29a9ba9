// The counts behind chanfast.odds.
#include "hand/odds.hpp"

#include "python/bindings.hpp"
#include "python/columns.hpp"

namespace chanfast::python {
namespace {

py::tuple from_ways(const Ways& ways) {
    return py::make_tuple((py::int_(ways.deals.high) << py::int_(32)) | py::int_(ways.deals.low),
                          ways.hands);
}

/// The deals and hands at each distance; and those that win, by their score and number of chắn.
py::tuple count_deals(py::handle cards, const py::object& rules) {
    const Sizes size = to_size(cards);
    const Rules& in_force = to_rules(rules);
    const Counts deck = Counts{}.rest_of_deck();
    const auto [distances, wins] = [&] {
        const WithoutGil released;
        return std::pair(count_distances(size, deck), count_wins(size, deck, in_force));
    }();
    py::list by_distance;
    for (const Ways& ways : distances) by_distance.append(from_ways(ways));
    py::list by_score;
    for (const auto& [won, chan, ways] : wins)
        by_score.append(py::make_tuple(box(PyScore{won, rules}), chan, from_ways(ways)));
    return py::make_tuple(by_distance, by_score);
}

}  // namespace

void bind_odds(py::module_& module) { module.def("count_deals", &count_deals); }

}  // namespace chanfast::python
