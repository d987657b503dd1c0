// Parses a batch of JSON records with RapidJSON, one for each invocation, and totals each order:
//
//   {"id": 7, "items": [{"price": 2.5, "count": 4}, {"count": 1, "price": 10}]}
//
// `text` is a file of such lines, and `starts` has the position of each. A record that is not JSON
// gets NaN.
//
//   vkkc json_orders.cpp -I RAPIDJSON/include -o orders.vkk
#include <cmath>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <string_view>
#include <vkk/kernel.h>

class OrderTotal : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, OrderTotal> {
public:
  bool Key(const char* text, rapidjson::SizeType length, bool /*is_temporary*/) {
    std::string_view key(text, length);
    wanted_ = key == "price" ? Field::price : key == "count" ? Field::count : Field::other;
    return true;
  }

  bool Uint(unsigned number) { return Double(number); }

  bool Double(double number) {
    price_ = wanted_ == Field::price ? number : price_;
    count_ = wanted_ == Field::count ? number : count_;
    return true;
  }

  bool EndObject(rapidjson::SizeType /*members*/) {
    total += price_ * count_;
    price_ = count_ = 0;
    return true;
  }

  double total = 0;

private:
  enum class Field : unsigned char { other, price, count };
  Field wanted_ = Field::other;
  double price_ = 0, count_ = 0;
};

[[vkk::kernel]] void total_orders(vkk::view<const char> text, vkk::view<const int> starts,
                                  vkk::view<double> totals) {
  int record = vkk::global_id();
  rapidjson::MemoryStream line(&text[starts[record]], text.size() - starts[record]);
  OrderTotal order;
  rapidjson::Reader reader;
  bool is_valid = !reader.Parse<rapidjson::kParseStopWhenDoneFlag>(line, order).IsError();
  totals[record] = is_valid ? order.total : NAN;
}
