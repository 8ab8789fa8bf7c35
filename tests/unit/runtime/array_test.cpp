#include "runtime/array.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "runtime/convert.h"
#include "runtime/engine.h"

namespace tusk {
namespace {

class ArrayTest : public testing::Test {
    BuiltinTables no_builtins_;
    Engine engine_{{nullptr, nullptr, nullptr, nullptr, nullptr, &no_builtins_, {}}};
};

/// Keys as text, with their values, in order.
using Model = std::vector<std::pair<std::string, int64_t>>;

Model model_of(const Array& array) {
    Model model;
    for (auto [key, value] : array) model.emplace_back(to_string(key.to_value())->view(), value.as_int());
    return model;
}

TEST_F(ArrayTest, RecordsWithTheSameKeysShareOneKeyTable) {
    const Arr first = Array::make();
    const Arr second = Array::make();
    for (const Arr& record : {first, second}) {
        record->set_name("id", 1);
        record->set_name("name", 2);
    }
    EXPECT_EQ(first->keys(), second->keys());
}

TEST_F(ArrayTest, ARecordDoesNotSeeTheKeysThatAnotherAddsToItsTable) {
    const Arr shorter = Array::make();
    shorter->set_name("id", 1);
    const Arr longer = shorter->copy();
    longer->set_name("name", 2);
    ASSERT_EQ(shorter->keys(), longer->keys());
    EXPECT_FALSE(shorter->contains(Key::name(intern("name"))));
    EXPECT_EQ(model_of(*shorter), (Model{{"id", 1}}));
}

TEST_F(ArrayTest, RecordsPartWhereTheirKeysDiffer) {
    const Arr first = Array::make();
    first->set_name("id", 1);
    const Arr second = first->copy();
    first->set_name("name", 2);
    second->set_name("mail", 3);
    second->set_name("name", 4);
    EXPECT_EQ(model_of(*first), (Model{{"id", 1}, {"name", 2}}));
    EXPECT_EQ(model_of(*second), (Model{{"id", 1}, {"mail", 3}, {"name", 4}}));
}

TEST_F(ArrayTest, AQueueStaysAList) {
    const Arr queue = Array::make();
    queue->append(0);
    for (int i = 1; i < 1000; ++i) {
        queue->append(i);
        ASSERT_EQ(queue->shift().as_int(), i - 1);
    }
    EXPECT_TRUE(queue->is_dense_list());
}

TEST_F(ArrayTest, RandomWritesMatchAnOrderedModelAndLeaveCopiesAlone) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        Arr array = Array::make();
        Model model;
        Arr copy = array;
        Model copied;
        for (int64_t step = 0; step < 200; ++step) {
            const std::string text = (random() % 4 < seed % 4 ? "k" : "") + std::to_string(random() % (4 + seed % 40));
            const Str name = random() % 2 ? String::make(text) : Str(intern(text));
            const auto known = std::ranges::find(model, text, &Model::value_type::first);
            if (random() % 3 == 0) {
                ASSERT_EQ(separate(array).remove(Key::of(*name)), known != model.end());
                if (known != model.end()) model.erase(known);
            } else {
                separate(array).set(Key::of(*name), step);
                (known == model.end() ? model.emplace_back(text, 0) : *known).second = step;
            }
            ASSERT_EQ(model_of(*array), model) << "seed " << seed;
            ASSERT_EQ(model_of(*copy), copied) << "seed " << seed;
            if (random() % 20 == 0) {
                copy = array;
                copied = model;
            }
        }
    }
}

}  // namespace
}  // namespace tusk
