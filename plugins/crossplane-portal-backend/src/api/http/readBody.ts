import { InputError, isError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import express, { type Request, type Response } from 'express';
import { coded, TooLargeError } from '../../model/errors';

const parse = express.json({ limit: '1mb' });

/** The parser's own errors quote the body, which may hold a password, so none is passed on. */
export function readBody(
  request: Request,
  response: Response,
): Promise<unknown> {
  return new Promise((resolve, reject) =>
    parse(request, response, (error?: unknown) => {
      if (!error) resolve(request.body);
      else if (isError(error) && error.type === 'entity.too.large')
        reject(coded(TooLargeError, refusal('body-too-large')));
      else reject(coded(InputError, refusal('body-not-json')));
    }),
  );
}
