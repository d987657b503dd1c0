// Streams and events. All work is in one queue, so a stream matters only while it is captured.
#include "Streams.h"

#include "Context.h"
#include "Flusher.h"
#include "Handles.h"

namespace vkk::cuda {
namespace {

struct Capture {
  std::vector<Work> work;
};

} // namespace
} // namespace vkk::cuda

struct CUstream_st {
  unsigned flags = 0;
  /// The stream where it began owns it.
  std::shared_ptr<vkk::cuda::Capture> own_capture{};
  std::weak_ptr<vkk::cuda::Capture> capture{};
};

struct CUevent_st {
  unsigned flags = 0;
  std::optional<vkk::Event> mark{};
  std::weak_ptr<vkk::cuda::Capture> capture{};
};

namespace vkk::cuda {
namespace {

CUstream_st &stream_at(cudaStream_t stream) {
  // The pointer has no destructor, so it serves while the program exits.
  thread_local auto *of_thread = Handles<CUstream_st>::create();
  bool is_default =
      stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
  return is_default ? *of_thread : Handles<CUstream_st>::at(stream);
}

const Event &mark_of(cudaEvent_t event) {
  static const Event &passed = *new Event;
  const CUevent_st &state = Handles<CUevent_st>::at(event);
  require(state.capture.expired(), cudaErrorCapturedEvent);
  return state.mark ? *state.mark : passed;
}

} // namespace

void submit(cudaStream_t stream, Work work) {
  if (std::shared_ptr<Capture> capture = stream_at(stream).capture.lock())
    capture->work.push_back(std::move(work));
  else
    work();
}

void refuse_if_capturing(cudaStream_t stream) {
  require(stream_at(stream).capture.expired(), cudaErrorStreamCaptureUnsupported);
}

Work calling(cudaHostFn_t function, void *data) {
  require(function != nullptr);
  return [=] {
    Context::usable().wait();
    function(data);
  };
}

void begin_capture(cudaStream_t stream) {
  CUstream_st &state = stream_at(stream);
  require(state.capture.expired(), cudaErrorIllegalState);
  state.capture = state.own_capture = std::make_shared<Capture>();
}

std::vector<Work> end_capture(cudaStream_t stream) {
  CUstream_st &state = stream_at(stream);
  require(!state.capture.expired(), cudaErrorIllegalState);
  require(state.own_capture != nullptr, cudaErrorStreamCaptureUnmatched);
  return std::move(std::exchange(state.own_capture, nullptr)->work);
}

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaStreamCreate(cudaStream_t *stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return guarded([&] {
    Context::usable();
    result_in(stream) = Handles<CUstream_st>::create({flags});
  });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  for (int *bound : {least, greatest})
    if (bound != nullptr)
      *bound = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return guarded([&] { result_in(flags) = stream_at(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return guarded([&] {
    stream_at(stream);
    result_in(priority) = 0;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return guarded([&] { Handles<CUstream_st>::destroy(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return guarded([&] {
    refuse_if_capturing(stream);
    Context::usable().wait();
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return guarded([&] {
    refuse_if_capturing(stream);
    require(Context::usable().is_idle(), cudaErrorNotReady);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return guarded([&] {
    CUstream_st &state = stream_at(stream);
    std::shared_ptr<Capture> joined = Handles<CUevent_st>::at(event).capture.lock();
    if (!joined)
      return;
    require(state.capture.expired() || state.capture.lock() == joined, cudaErrorStreamCaptureMerge);
    state.capture = joined;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return guarded([&] {
    result_in(status) = stream_at(stream).capture.expired() ? cudaStreamCaptureStatusNone
                                                            : cudaStreamCaptureStatusActive;
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned /*flags*/) {
  return guarded([&] {
    require(callback != nullptr);
    refuse_if_capturing(stream);
    callback(stream, cudaStreamSynchronize(stream), data);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return guarded([&] { submit(stream, calling(function, data)); });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return guarded([&] {
    Context::usable();
    result_in(event) = Handles<CUevent_st>::create({flags});
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return guarded([&] { Handles<CUevent_st>::destroy(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return guarded([&] {
    CUevent_st &state = Handles<CUevent_st>::at(event);
    state.capture = stream_at(stream).capture;
    if (!state.capture.expired())
      return;
    state.mark = Context::usable().queue.mark();
    flush_soon();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return guarded([&] {
    throw_if_faulted();
    mark_of(event).wait();
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return guarded([&] {
    throw_if_faulted();
    require(mark_of(event).ready(), cudaErrorNotReady);
    mark_of(event).wait();
  });
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return guarded([&] {
    throw_if_faulted();
    for (cudaEvent_t event : {start, end}) {
      const CUevent_st &state = Handles<CUevent_st>::at(event);
      require(state.mark && (state.flags & cudaEventDisableTiming) == 0,
              cudaErrorInvalidResourceHandle);
    }
    result_in(milliseconds) = static_cast<float>(1000 * mark_of(end).seconds_since(mark_of(start)));
  });
}
