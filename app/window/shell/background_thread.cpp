#include "app/window/shell/background_thread.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tdr::window {
namespace {

/// glibc keeps what a thread has freed for that thread, so each page's largest job would stay resident.
void returnFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace

BackgroundThread::BackgroundThread()
{
    m_onThread.moveToThread(&m_thread);
}

BackgroundThread::~BackgroundThread()
{
    finish();
}

void BackgroundThread::onWindowThread(Job job)
{
    const auto unlessFinished = [this, job = std::move(job)] {
        if (!m_finished)
            job();
    };
    QMetaObject::invokeMethod(this, unlessFinished, Qt::QueuedConnection);
}

void BackgroundThread::finish(const Job& last)
{
    m_finished = true;
    if (last)
        connect(&m_thread, &QThread::finished, &m_onThread, last, Qt::DirectConnection);
    m_thread.quit();
    m_thread.wait();
}

void BackgroundThread::enqueue(Job work, Job done, Failed failed)
{
    if (m_finished)
        return;
    m_thread.start();
    ++m_pending;
    const auto job = [this, work = std::move(work), done = std::move(done), failed = std::move(failed)] {
        if (m_finished)
            return;
        Job outcome = done;
        try {
            work();
        } catch (const std::exception& error) {
            outcome = [failed, message = QString::fromUtf8(error.what())] { failed(message); };
        }
        onWindowThread([this, outcome] {
            --m_pending;
            outcome();
        });
        returnFreedMemory();
    };
    QMetaObject::invokeMethod(&m_onThread, job, Qt::QueuedConnection);
}

} // namespace tdr::window
