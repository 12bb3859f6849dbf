import { Catch } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { embeddedNotice } from '../../formats/embedded-board.js';
import type { Problem } from '../../http/problem.dto.js';
import { ProblemFilter } from '../../http/problem.js';

function noticeOf({ status, code, detail }: Problem): string {
  if (code === 'board-not-found') return 'This league has no such board.';
  if (code === 'invalid-request') return `The address of this board is wrong: ${detail}`;
  if (status === 429 || status >= 500) return 'The board will be here in a moment.';
  return 'This board is not public, or does not exist.';
}

/** A browser that asks for a frame is refused in words for the site's visitors. A program still gets the problem. */
@Catch()
export class FrameFilter extends ProblemFilter {
  protected override send(reply: FastifyReply, problem: Problem): void {
    if (reply.request.headers.accept?.includes('text/html'))
      void reply
        .status(problem.status)
        .type('text/html; charset=utf-8')
        .send(embeddedNotice(noticeOf(problem)));
    else super.send(reply, problem);
  }
}
