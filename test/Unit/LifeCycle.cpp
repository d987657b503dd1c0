// Uses the runtime around `fork` and `exit`: vkkc-life-cycle BUNDLE MODE.
// Runtime/Inputs/life_cycle.py has what each mode must print.
#include <vkk/runtime.h>
#include <vkk/runtime_c.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace {

const char* bundle_path = nullptr;

struct Counter {
  vkk::Bundle bundle = vkk::Bundle::load(bundle_path);
  vkk::Queue queue = vkk::Device::open().queue();
  vkk::Array y = vkk::Array::zeros<unsigned>(queue, 1);
  vkk::Graph graph{queue};

  void step() const { bundle.kernel("step").launch({.global = 1}, 1, y); }
  void say() const { bundle.kernel("say").launch(queue, {.global = 1}, 7); }
  void show() const {
    step();
    std::printf("%u\n", y.to_vector<unsigned>()[0]);
  }
  void record() {
    graph.add(bundle.kernel("step"), {.global = 1}, 1, y);
    graph.replay();
    graph.replay();
  }
};

template <class Action> void attempt(Action action) {
  try {
    action();
  } catch (const vkk::Error& error) {
    std::printf("refused: %s\n", error.what());
  }
}

// These are made before any driver loads, so they are destroyed after the drivers' own objects.
std::unique_ptr<Counter> counter;
struct LastWords {
  LastWords() = default;
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
  ~LastWords() {
    if (action != nullptr)
      attempt(action);
  }
  void (*action)() = nullptr;
} last_words;

Counter& open_counter() { return *(counter = std::make_unique<Counter>()); }

template <class Action> void in_child(Action action) {
  std::fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    attempt(action);
    std::exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  std::printf("child status %d\n", status);
}

void check(vkk_error* error) {
  if (error != nullptr)
    std::printf("refused: %s\n", vkk_error_message(error));
  vkk_error_release(error);
}

vkk_device* c_device = nullptr;
vkk_queue* c_queue = nullptr;

void say_from_c() {
  std::atexit([] {
    vkk_queue_release(c_queue);
    vkk_device_release(c_device);
  });
  vkk_bundle* bundle = nullptr;
  vkk_kernel* say = nullptr;
  check(vkk_device_open(nullptr, &c_device));
  check(vkk_device_queue(c_device, 0, &c_queue));
  check(vkk_bundle_load(bundle_path, &bundle));
  check(vkk_bundle_kernel(bundle, "say", &say));
  vkk_argument number{.kind = VKK_ARGUMENT_SIGNED, .value = {.integer = 7}};
  vkk_call call{{.global = {1, {1}}}, &number, 1};
  check(vkk_kernel_launch(say, c_queue, &call, nullptr));
  vkk_kernel_release(say);
  vkk_bundle_release(bundle);
}

void exit_pending() {
  open_counter().record();
  counter->step();
  counter->say();
}

void exit_call() {
  Counter local;
  local.step();
  local.say();
  std::exit(0);
}

void exit_fault() {
  vkk::Array odd = vkk::Array::from(open_counter().queue, std::vector{1});
  counter->bundle.kernel("halve").launch({.global = 1}, odd);
}

void exit_use() {
  open_counter().show();
  last_words.action = [] { counter->show(); };
}

void exit_first_use() {
  open_counter();
  last_words.action = [] { counter->show(); };
}

void thread_locals() {
  std::array<std::jthread, 3> threads;
  for (std::jthread& thread : threads)
    thread = std::jthread([] {
      thread_local Counter own;
      own.show();
      own.step();
    });
}

void fork_exit() {
  open_counter().record();
  counter->say();
  in_child([] {});
  counter->queue.wait();
  in_child([] { counter.reset(); });
  counter->show();
}

void fork_use() {
  open_counter().show();
  in_child([] {
    attempt([] { counter->show(); });
    attempt([] { counter->graph.replay(); });
    attempt([] { counter->queue.device().trim(); });
    attempt([] { vkk::list_devices(); });
    Counter().show();
  });
  counter->show();
}

void fork_listed() {
  vkk::list_devices();
  in_child([] { Counter().show(); });
}

void fork_first() {
  in_child(exit_pending);
  Counter().show();
}

void fork_from_c() {
  say_from_c();
  in_child([] { check(vkk_queue_wait(c_queue)); });
}

} // namespace

int main(int argc, char** argv) {
  const std::map<std::string_view, void (*)()> modes{
      {"exit-pending", exit_pending},
      {"exit-opened-by-thread", [] { std::thread(exit_pending).join(); }},
      {"exit-call", exit_call},
      {"exit-call-by-thread", [] { std::thread(exit_call).join(); }},
      {"exit-fault", exit_fault},
      {"exit-use", exit_use},
      {"exit-first-use", exit_first_use},
      {"exit-from-c", say_from_c},
      {"thread-locals", thread_locals},
      {"fork-exit", fork_exit},
      {"fork-use", fork_use},
      {"fork-listed", fork_listed},
      {"fork-first", fork_first},
      {"fork-from-c", fork_from_c}};
  if (argc != 3)
    return 2;
  bundle_path = argv[1];
  modes.at(argv[2])();
}
