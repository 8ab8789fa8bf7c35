// Leaving machine code in the middle of a function.
#include "jit/offsets.h"
#include "jit/runtime/code.h"
#include "jit/tiers.h"
#include "vm/time_limit.h"

namespace tusk::jit {
namespace {

class Rebuilder {
public:
    Rebuilder(const Exit& exit, Frame& outermost, const uint64_t* saved)
        : exit_(exit), slots_(outermost.slots()), saved_(saved) {}

    void run() {
        if (!exit_.unallocated.empty()) allocate();
        for (const Restored<Location>& value : exit_.values) restore(value);
        for (uint32_t index = exit_.point.first_abandoned_slot; index < exit_.code->frame_slots; ++index) {
            if (slots_[index].is_counted()) slots_[index].clear();
        }
        Frame* frame = nullptr;
        for (const FrameSnapshot& snapshot : exit_.point.frames) {
            Frame* caller = std::exchange(frame, reinterpret_cast<Frame*>(slots_ + snapshot.base));
            frame->pc = snapshot.function->entry + snapshot.position;
            if (!caller) continue;
            frame->function = snapshot.function;
            frame->argument_count = snapshot.argument_count;
            frame->link_to(caller);
        }
        engine().frame = frame ? frame : reinterpret_cast<Frame*>(slots_)->below();
    }

private:
    uint64_t read(Location location) const {
        if (location.kind == Location::Kind::Small) return location.number;
        return location.kind == Location::Kind::Saved ? saved_[location.number]
                                                      : exit_.code->constants[location.number];
    }

    void allocate() {
        Engine& vm = engine();
        const size_t limit = vm.heap.limit();
        vm.heap.set_limit(SIZE_MAX);
        for (const Unallocated<Location>& shape : exit_.unallocated) {
            if (shape.cls) {
                Object* object = Object::allocate(*shape.cls).leak();
                At::restore_id(vm.objects, *object, static_cast<uint32_t>(read(shape.id)));
                made_.push_back({object, object->slots()});
            } else {
                Array* array =
                    (shape.model ? Array::make_like(*shape.model) : Array::make(shape.size ? shape.size : 4)).leak();
                for (uint32_t i = 0; i < shape.size; ++i) array->fill({});
                made_.push_back({array, array->mutable_slots().data()});
            }
        }
        vm.heap.set_limit(limit);
    }

    void restore(const Restored<Location>& restored) {
        constexpr uint16_t kNone = Restored<Location>::kNone;
        const uint64_t payload = restored.unallocated == kNone
                                     ? read(restored.payload)
                                     : reinterpret_cast<uint64_t>(made_[restored.unallocated].header);
        Value value = Value::from_bits(payload, static_cast<uint32_t>(read(restored.tag)));
        if (restored.is_borrowed && value.is_counted()) {
            value.counted()->retain();
            if (value.is_object()) note_escape(value.as_object());
        }
        if (restored.holder == kNone) return slots_[restored.slot].initialize(std::move(value));
        made_[restored.holder].fields[restored.slot] = std::move(value);
    }

    struct Made {
        Collectable* header;
        Value* fields;
    };

    const Exit& exit_;
    Value* slots_;
    const uint64_t* saved_;
    std::vector<Made> made_;
};

}  // namespace

Continuation take_exit(Exit* exit, Frame* outermost, const uint64_t* saved) {
    Engine& vm = engine();
    const ExitPoint& point = exit->point;
    Cell* next = point.frames.empty() ? nullptr : point.frames.back().function->entry + point.next;
    succeeds([&] {
        Rebuilder(*exit, *outermost, saved).run();
        state<Tiers>().note_exit(*exit);
        const bool has_result = point.result_slot != ExitPoint::kNone;
        Value result = has_result ? std::move(outermost->slots()[point.result_slot]) : Value();
        if (vm.speculation.has_deferred) vm.speculation.finish_releases();
        if (has_result) next = vm::deliver(std::move(result));
        if (point.reason == ExitReason::Collection) vm.collector.collect_when_due();
        if (point.reason != ExitReason::Interrupt) return;
        vm.reserve_stack(outermost->variables() + exit->code->frame_slots);
        // Enter does that itself, once the frame is fit for it.
        if (point.next > 0) vm::check_time_limit();
    });
    // The handler of Enter may lead to machine code, and so to the same exit.
    const bool is_entering = vm.pending == Pending::Nothing && point.result_slot == ExitPoint::kNone && point.next == 0;
    return is_entering ? Continuation{Tiers::record, next} : continue_or_unwind(next);
}

}  // namespace tusk::jit
