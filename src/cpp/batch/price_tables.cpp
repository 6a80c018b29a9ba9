#include "batch/price_tables.hpp"

namespace chanfast::batch {

PriceTables::PriceTables(const PriceList& prices) {
    constexpr CuocSet kAllCuoc = (CuocSet{1} << kCuocCount) - 1;
    for (Word value = 0; value < 8; ++value) {
        for (std::size_t i = 0; i < kDigits; ++i) {
            const PriceSum<Word> once = sum_prices({(value << shift(i)) & kAllCuoc, 0}, prices);
            dich_[i][value] = once.dich;
            lead_keys_[i][value] = once.lead_key;
        }
        for (std::size_t i = 0; i < kRepeatable.size(); ++i) {
            further_dich_[i][value] = sum_prices({0, value << shift(i)}, prices).dich;
        }
    }
}

}  // namespace chanfast::batch
