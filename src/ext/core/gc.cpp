#include <malloc.h>

#include <ctime>

#include "ext/core/gc.stub.h"
#include "runtime/engine.h"

namespace tusk::ext {

// Small blocks stay on their free lists; what can go back to the system is what large ones left behind.
static int64_t php_gc_mem_caches() {
    const size_t before = mallinfo2().arena;
    malloc_trim(0);
    return static_cast<int64_t>(before - mallinfo2().arena);
}

static int64_t php_gc_collect_cycles() { return static_cast<int64_t>(engine().collector.collect()); }
static bool php_gc_enabled() { return engine().collector.is_enabled(); }
static void php_gc_enable() { ini().set("zend.enable_gc", "1"); }
static void php_gc_disable() { ini().set("zend.enable_gc", "0"); }

static Arr php_gc_status() {
    constexpr uint32_t kSmallestBuffer = 16384;
    const Collector& collector = engine().collector;
    Arr status = Array::make();
    status->set_name("running", collector.is_running());
    status->set_name("protected", false);
    status->set_name("full", false);
    status->set_name("runs", collector.runs());
    status->set_name("collected", collector.collected());
    status->set_name("threshold", collector.threshold());
    status->set_name("buffer_size", std::max(kSmallestBuffer, std::bit_ceil(collector.root_count())));
    status->set_name("roots", collector.root_count());
    status->set_name("application_time", static_cast<double>(clock()) / CLOCKS_PER_SEC);
    status->set_name("collector_time", collector.seconds());
    // These are part of the collector's time, and not measured apart.
    status->set_name("destructor_time", 0.0);
    status->set_name("free_time", 0.0);
    return status;
}

}  // namespace tusk::ext
