import pg from 'pg';
import { DatabaseSettingError } from './session.js';

const BOUND_MECHANISM = 'SCRAM-SHA-256-PLUS';

/** For `channel_binding=require`. node-postgres binds if the server offers to, and otherwise logs in all the same. */
export class ChannelBoundClient extends pg.Client {
  constructor(config?: string | pg.ClientConfig) {
    super(config);
    const { connection } = this;
    let isBound = false;
    // These listeners come before node-postgres's own, so the line is cut before it could send a password.
    const cut = (error?: Error): void => {
      connection.removeAllListeners('readyForQuery');
      connection.stream.destroy(error);
    };
    const refuse = (): void =>
      cut(
        new DatabaseSettingError(
          'channel_binding is require, but the database did not bind the login to the connection. ' +
            'That takes TLS (sslmode) and a scram-sha-256 password. Set those up, or take channel_binding out.',
        ),
      );

    connection.on('authenticationCleartextPassword', refuse).on('authenticationMD5Password', refuse);
    connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
      if (!mechanisms.includes(BOUND_MECHANISM)) refuse();
    });
    // node-postgres checks the server's proof next, and a wrong one is an error.
    connection.on('authenticationSASLFinal', () => (isBound = true)).on('error', () => cut());
    for (const admitted of ['authenticationOk', 'readyForQuery']) {
      connection.once(admitted, () => {
        if (!isBound) refuse();
      });
    }
  }
}
