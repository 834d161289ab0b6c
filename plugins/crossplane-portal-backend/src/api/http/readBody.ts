import { InputError, isError } from '@backstage/errors';
import {
  refusal,
  type Endpoint,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import express, { type Request, type Response } from 'express';
import { coded, TooLargeError } from '../../model/errors';

const limit = '1mb';

const AS_JSON = {
  parse: express.json({ limit }),
  bodyOf: ({ body }: Request): unknown => body,
  unreadable: refusal('body-not-json'),
};
const AS_TEXT = {
  // Unless told otherwise, curl calls every body a form, and other clients name a charset that a file does not have.
  parse: express.raw({ limit, type: () => true }),
  bodyOf: ({ body }: Request) => (Buffer.isBuffer(body) ? body.toString() : ''),
  unreadable: refusal('body-unreadable'),
};

/** The parser's own errors quote the body, which may hold a password, so none is passed on. */
export function readBody(
  request: Request,
  response: Response,
  { bodyMediaType }: Endpoint,
): Promise<unknown> {
  const { parse, bodyOf, unreadable } = bodyMediaType ? AS_TEXT : AS_JSON;
  return new Promise((resolve, reject) =>
    parse(request, response, (error?: unknown) => {
      if (!error) resolve(bodyOf(request));
      else if (isError(error) && error.type === 'entity.too.large')
        reject(coded(TooLargeError, refusal('body-too-large')));
      else reject(coded(InputError, unreadable));
    }),
  );
}
